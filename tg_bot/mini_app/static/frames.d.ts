// What the socket brings. tg_bot/screens/page/frames.py says what each field means.

export type Card = string;
export type Victory = "escaped" | "last_survivor" | "helicopter";

export interface Seat {
  name: string;
  items: Card[];
  zombies: Card[];
  is_zombie: boolean;
  is_host: boolean;
  in_app: boolean;
  autopilot: string | null;
}

export interface Board {
  seats: Seat[];
  goal: number;
  round: number;
  deck_size: number;
  turn_number: number;
  on_turn: number | null;
  is_paused: boolean;
  helicopter: boolean;
}

export interface Target {
  seat: number;
  effect: "adds" | "cancels" | "escapes" | "turns";
  words: string;
  signs: string;
}

export interface HandCard {
  card: Card;
  is_new: boolean;
  sign: string;
  targets: Target[];
}

export interface Played {
  kind: "played";
  seat: number;
  card: Card;
  target: number;
  cancelled: boolean;
}

export type GameEvent = { words: string } & (
  | Played
  | { kind: "shown"; seat: number; cards: Card[] }
  | { kind: "passed"; seat: number }
  | { kind: "discarded"; seat: number; card: Card }
  | { kind: "turned"; seat: number }
  | { kind: "circles" }
  | { kind: "won"; seat: number; victory: Victory }
);

export interface Control {
  deed: string;
  label: string;
  place: "main" | "question" | "menu";
  warning: string | null;
}

export interface Offer {
  label: string;
  press: string | null;
  link: string | null;
  is_primary: boolean;
}

export interface ScoreRow {
  seat: number;
  name: string;
  wins: string;
  rating: number | null;
  gain: number | null;
}

export interface Result {
  headline: string;
  winner: number | null;
  victory: Victory | null;
  remarks: string[];
  score: ScoreRow[];
  highlights: string[];
  can_replay: boolean;
}

export interface Queue {
  heading: string;
  names: string[];
  own: number | null;
  prospects: string[];
}

export interface State {
  type: "state";
  game: string | null;
  language: string;
  title: string;
  status: string;
  advice: string | null;
  board: Board | null;
  seat: number | null;
  hand: HandCard[];
  chosen: Card | null;
  clock: { left: number; total: number } | null;
  news: string[];
  happenings: GameEvent[];
  question: string | null;
  controls: Control[];
  onward: Offer[][];
  result: Result | null;
  gathering: { players: string[] } | null;
  line: Queue | null;
  others: { game: string; title: string }[];
  deals: number;
  onlookers: { count: number; names: string[] };
  reactions: string[];
  watch_link: string | null;
  stamp: number | null;
}

export interface Answer {
  type: "answer";
  id: number;
  done: boolean;
  words: string | null;
}

export interface Reaction {
  type: "reaction";
  emoji: string;
  seat: number | null;
  name: string;
}

export interface GameRow {
  game: string;
  title: string;
  status: string;
  is_my_turn: boolean;
}

export interface Rules {
  type: "rules";
  basics: string[];
  details: string[];
  house_rules: string[];
  credit: string;
}

export interface Step {
  board: Board;
  happenings: GameEvent[];
}

export interface Replay {
  type: "replay";
  game: string;
  steps: Step[];
  start: number;
  more: boolean;
  refusal: string | null;
}

export interface Sheet {
  type: "leaflet";
  name: string;
  title: string;
  paragraphs: string[][];
  rows: Offer[][];
  next_deal_at: number | null;
  is_pending: boolean;
}

export type Frame =
  | State
  | Answer
  | Reaction
  | Rules
  | { type: "games"; games: GameRow[] }
  | Replay
  | Sheet
  | { type: "par"; title: string; steps: Step[] }
  | { type: "pressed"; refusal: string | null }
  | { type: "beat" };
