"""What a socket sends to a page. No field has a place for an id, the deck or another's hand.

Every `str` is plain text in the reader's language, unless it is a `Literal` or a game's code.
A seat is its number in the order of play, from 0. `make lint-js` makes the page's types from these.
"""

from typing import Literal

# Before Python 3.12, pydantic can make a schema only of these, and not of typing's.
from typing_extensions import TypeAliasType, TypedDict

from core import Card, Victory

REACTIONS = ("👍", "😂", "😱", "😈", "🙏", "🎉")

Place = Literal["main", "question", "menu"]


class Seat(TypedDict):
    name: str  # a computer's begins with 🤖
    items: tuple[Card, ...]
    zombies: tuple[Card, ...]
    is_zombie: bool  # then it has no table
    is_computer: bool
    is_host: bool
    in_app: bool
    autopilot: str | None  # the sign for why: 💤, 🚪 or ❌


class Board(TypedDict):
    seats: list[Seat]
    goal: int
    round: int
    deck_size: int
    discards: tuple[Card, ...]  # those that everyone has seen
    turn_number: int
    on_turn: int | None  # None once the game is over
    is_paused: bool
    helicopter: bool  # it is circling


class Target(TypedDict):
    seat: int
    effect: Literal["adds", "cancels", "escapes", "turns"]
    words: str  # what would happen
    signs: str  # of what is at stake: 🏁, 🛑, ☠️, 🛡 or nothing


class HandCard(TypedDict):
    card: Card
    is_new: bool
    sign: str  # of the weightiest stake, or nothing
    targets: list[Target]  # empty while it cannot be played


class Told(TypedDict):
    """An event of the game. Beside its words it has the fields of its kind in `core.events`."""

    words: str


class Played(Told):
    kind: Literal["played"]
    seat: int
    card: Card
    target: int
    cancelled: bool


class HandShown(Told):
    kind: Literal["shown"]
    seat: int
    cards: tuple[Card, ...]


class Discarded(Told):
    kind: Literal["discarded"]
    seat: int
    card: Card


class PassedOrTurned(Told):
    kind: Literal["passed", "turned"]
    seat: int


class HelicopterCircles(Told):
    kind: Literal["circles"]


class Won(Told):
    kind: Literal["won"]
    seat: int  # the winner
    victory: Victory


GameEvent = TypeAliasType(
    "GameEvent", Played | HandShown | Discarded | PassedOrTurned | HelicopterCircles | Won
)


class Clock(TypedDict):
    left: float  # seconds, as the frame is sent
    total: float


class Control(TypedDict):
    deed: str  # the wire name of a row of the action table
    label: str  # it begins with its emoji
    place: Place
    warning: str | None  # to be confirmed before the action is sent


class Offer(TypedDict):
    """A button of a panel. It has one of `press` and `link`."""

    label: str
    press: str | None  # to send back
    link: str | None  # for Telegram's client to open
    inline_query: str | None  # in place of the link, where the client can pick a chat for it
    is_primary: bool


class ScoreRow(TypedDict):
    seat: int
    name: str
    wins: str
    rating: int | None
    gain: int | None


class TurningPoint(TypedDict):
    """Of the reader's own game alone."""

    step: int  # of its replay
    title: str
    lines: list[str]


class Result(TypedDict):
    headline: str
    winner: int | None
    victory: Victory | None
    remarks: list[str]  # what it means for a cup, why it ended, and how the reader did
    score: list[ScoreRow]
    highlights: list[str]  # and achievements
    can_replay: bool
    turning_point: TurningPoint | None


class Gathering(TypedDict):
    players: list[str]  # a line each


class Queue(TypedDict):
    """The line."""

    heading: str
    names: list[str]  # the first in line first
    own: int | None  # which of them is the reader
    prospects: list[str]


class OtherGame(TypedDict):
    game: str
    title: str


class Spectators(TypedDict):
    count: int
    names: list[str]  # of the first few


class State(TypedDict):
    """All that a page shows. With no game it is the home, and has only `status` and `onward`."""

    type: Literal["state"]
    game: str | None  # its code
    language: str
    title: str
    status: str  # whose turn it is, a pause, or what the lobby waits for
    advice: str | None  # a hint, or why the reader cannot play
    board: Board | None  # of the running game, or else the last one
    seat: int | None  # the reader's; None for a spectator
    hand: list[HandCard]
    chosen: Card | None  # picked up in the chat
    clock: Clock | None  # of the turn, or until the lobby starts by itself
    news: list[str]  # the last few events, the oldest first
    happenings: list[GameEvent]  # since the last frame, for animation. `board` is after them
    question: str | None  # a vote that is open; its answers are the controls placed there
    controls: list[Control]
    onward: list[list[Offer]]  # the ways to play, 💌, or what follows a game alone
    result: Result | None
    gathering: Gathering | None  # the next game's lobby is open
    line: Queue | None
    others: list[OtherGame]  # that can be watched, while this one does not run
    deals: int  # to send back with an action, so that a doubled one deals once
    onlookers: Spectators
    reactions: tuple[str, ...]  # those that the reader may send
    watch_link: str | None
    invitation: str | None  # a link, only for someone who may invite
    asks_to_write: bool  # others will wait for the reader, and the bot cannot call them
    stamp: int | None  # to send back in `seen`, once this is on a visible screen


class Answer(TypedDict):
    """To a move or an action, once Redis has it. The state that it leads to may come first."""

    type: Literal["answer"]
    id: int
    done: bool
    words: str | None
    mends: list[Offer]  # of a refusal


class Reaction(TypedDict):
    type: Literal["reaction"]
    emoji: str
    seat: int | None
    name: str


class GameRow(TypedDict):
    game: str
    title: str
    status: str
    is_my_turn: bool
    is_in_use: bool  # it is being played, or gathering


class Games(TypedDict):
    """All in which the reader has a seat, or waits for one."""

    type: Literal["games"]
    games: list[GameRow]


class Rules(TypedDict):
    type: Literal["rules"]
    basics: list[str]
    details: list[str]
    house_rules: list[str]
    credit: str


class Step(TypedDict):
    board: Board
    happenings: list[GameEvent]


class Replay(TypedDict):
    """A finished game as a spectator saw it, from the deal on, or a part of it."""

    type: Literal["replay"]
    game: str
    start: int  # the number of its first step
    more: bool  # another part follows
    refusal: str | None  # why there are no steps, unless it is that the log is gone
    steps: list[Step]


class Sheet(TypedDict):
    """A panel, such as today's deal, the ladder or the statistics."""

    type: Literal["leaflet"]
    name: str  # to press for it again
    title: str
    paragraphs: list[list[str]]  # `{time}` in a line stands for `next_deal_at` in the reader's zone
    rows: list[list[Offer]]
    next_deal_at: int | None  # Unix time
    is_pending: bool  # it will say more if it is asked for again in a moment
    follows_lobby: bool  # so it is to be asked for again after a state
    confirmation: str | None


class Par(TypedDict):
    """The game that made a past day's par."""

    type: Literal["par"]
    title: str
    steps: list[Step]


class Pressed(TypedDict):
    """The answer to any other press."""

    type: Literal["pressed"]
    refusal: str | None  # with None it is done. A state that it leads to may come before or after
    mends: list[Offer]
    keeps_sheet: bool  # it has changed what the open sheet shows


class Menu(TypedDict):
    """The panels of the lobby on screen."""

    type: Literal["menu"]
    rows: list[list[Offer]]


class Beat(TypedDict):
    type: Literal["beat"]


Frame = State | Answer | Reaction | Games | Rules | Replay | Sheet | Par | Pressed | Menu | Beat
