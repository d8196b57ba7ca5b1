// All that the page knows, and the two things that change it: a frame comes, or the reader acts.

/** @import { Launch } from "./client/launch.js" */
/** @import { Trouble } from "./connection.js" */
/** @import { Answer, Control, Frame, GameRow, GameEvent, Offer, Played, Pressed } from "./frames.js" */
/** @import { Replay as ReplayFrame, Rules, Sheet, State, Step, TurningPoint } from "./frames.js" */
/** @import { Held } from "./turn.js" */

import { rememberGame } from "./client/reloads.js";
import { ALLOW, askForWriteAccess, openLink, vibrate } from "./client/requests.js";
import { sound } from "./client/sounds.js";
import { isOnScreen, isVisible } from "./client/visibility.js";
import { Connection } from "./connection.js";
import { durationOf } from "./effects/events.js";
import { showReaction } from "./effects/reactions.js";
import { Notice } from "./notice.js";
import { Panels } from "./panels.js";
import { Replay } from "./replay.js";
import { Returning } from "./returning.js";
import { Turn } from "./turn.js";
import { loadWords, t } from "./words.js";

export class App {
  /** @type {Trouble | null} Null once this socket has brought a state. */
  trouble = "connecting";
  /** @type {State | null} */
  state = null;
  turn = new Turn();
  returning = new Returning();
  /** @type {Played | null} */
  lastMove = null;
  /** @type {GameRow[]} */
  games = [];
  /** @type {Rules | null} */
  rules = null;
  /** @type {Replay | null} */
  replay = null;
  panels = new Panels((data) => this.#connection.send({ type: "press", data, game: this.state?.game }));
  /** @type {Offer[][]} */
  menu = [];
  /** @type {"menu" | "rules" | "discards" | "panel" | Control | null} A control is to be confirmed. */
  sheet = null;
  notice = new Notice(() => this.draw());
  /** @type {Set<string>} The questions to which the reader has said no. */
  declined = new Set();
  showsReactions = false;
  showsLastBoard = false;

  #game;
  /** The game whose replay is awaited. A link's may be older than the one on screen. */
  #replayOf;
  /** @type {Step[]} Those of it that have come. */
  #steps = [];
  /** @type {TurningPoint | null} Where it is to begin. */
  #turningPoint = null;
  /** @type {State | null} The ending of the game from which the page was led to its lobby. */
  #ending = null;
  /** What the link asked for, until it is answered. */
  #firstPress;
  /** @type {string | null} To be repeated once the bot may write. */
  #refusedPress = null;
  #hasBeenHome = false;
  #connection;
  #isSigned;
  #show;
  #lastId = 0;
  #stateCameAt = 0;

  /**
   * @param {Launch} launch
   * @param {URL} socket
   * @param {(app: App, events: GameEvent[]) => void} show
   */
  constructor({ initData, game, wantsReplay, press }, socket, show) {
    this.#game = game;
    this.#replayOf = wantsReplay ? game : null;
    this.#firstPress = press;
    this.#show = show;
    const hello = { type: "hello", init_data: initData, home: true };
    this.#connection = new Connection(socket, {
      hello: () => ({ ...hello, game: this.#game, visible: isVisible() }),
      receive: (frame) => this.#receive(frame),
      lose: (trouble) => this.#lose(trouble),
    });
    this.#isSigned = Boolean(initData);
  }

  start() {
    if (this.#isSigned) this.connect();
    else this.#lose("signInAgain");
  }

  /** For good: boot.js has put its notice in the page's place. */
  stop() {
    this.#show = () => {};
    this.#connection.close();
  }

  get isHome() {
    return this.state?.game === null;
  }

  get canGoBack() {
    return Boolean(this.sheet || this.replay) || (this.#hasBeenHome && !this.isHome);
  }

  get canPlay() {
    return !this.trouble && this.turn.isMine && !this.turn.isSent;
  }

  /** The seconds that a turn or a lobby's countdown has left, and their share of the whole. */
  get clock() {
    const isPaused = this.state?.board?.is_paused && !this.state.gathering;
    if (!this.state?.clock || isPaused || this.trouble) return null;
    const { left, total } = this.state.clock;
    const seconds = Math.max(0, left - (performance.now() - this.#stateCameAt) / 1000);
    return { seconds, share: Math.min(1, seconds / total) };
  }

  /** @param {GameEvent[]} events */
  draw(events = []) {
    this.#show(this, events);
  }

  // The socket

  connect() {
    this.trouble = "connecting";
    this.#connection.open();
    this.draw();
  }

  wake() {
    this.#connection.wake();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.returning.setVisible(visible);
    if (visible) this.wake();
    this.#connection.send({ type: "visible", visible });
    this.#confirmSeen();
    if (visible) this.askForGames();
  }

  askForGames() {
    if (isOnScreen()) this.#connection.send({ type: "games" });
  }

  /** @param {Trouble} trouble */
  #lose(trouble) {
    this.trouble = trouble;
    this.turn.loseSocket();
    this.panels.loseSocket();
    if (trouble !== "connecting") {
      this.#uncover();
      this.state = null;
    }
    this.draw();
  }

  #confirmSeen() {
    const stamp = this.state?.stamp ?? null;
    if (stamp === null || this.trouble || !isVisible()) return;
    this.#connection.send({ type: "seen", stamp });
  }

  // Frames

  /** @param {Frame} frame */
  #receive(frame) {
    switch (frame.type) {
      case "state":
        return this.#takeState(frame);
      case "answer":
        return this.#takeAnswer(frame);
      case "replay":
        return this.#takeReplay(frame);
      case "par":
        this.panels.answered();
        return this.#showSteps(frame.steps, frame.title);
      case "leaflet":
        return this.#takePanel(frame);
      case "pressed":
        return this.#takePressed(frame);
      case "reaction":
        return showReaction(frame);
      case "games":
        return this.#takeGames(frame.games);
      case "menu":
        this.menu = frame.rows;
        return this.draw();
      case "rules":
        this.rules = frame;
        return this.draw();
    }
  }

  /** @param {State} frame */
  #takeState(frame) {
    const before = this.state;
    const state = this.#withEnding(frame);
    const isNewSocket = this.trouble !== null;
    this.state = state;
    this.trouble = null;
    this.#stateCameAt = performance.now();
    this.#game = state.game ?? this.#game;
    if (state.game !== before?.game) rememberGame(state.game);
    if (state.language !== before?.language) loadWords(state.language).then(() => this.draw());

    const hasTurnCome = this.turn.follow(state);
    if (hasTurnCome) {
      vibrate("turn");
      sound("turn", durationOf(state.happenings));
      this.#uncover(); // no chat message tells of a turn that the page has seen
    }
    if (before) this.#dropWhatIsStale(before, state);
    if (this.panels.shown?.follows_lobby) this.panels.renewSoon();
    this.#hasBeenHome ||= this.isHome && !this.#firstPress;
    this.lastMove = state.happenings.filter((one) => one.kind === "played").pop() ?? this.lastMove;

    this.draw(this.replay ? [] : state.happenings);
    this.#confirmSeen();
    if (isNewSocket) this.#askAgain();
  }

  /**
   * Somebody else's rematch must not take away an ending that is still being read.
   * @param {State} frame
   * @returns {State}
   */
  #withEnding(frame) {
    const before = this.state;
    if (before?.game !== frame.game) {
      const wasLed = before?.result && !before.gathering && before.game === this.#game;
      this.#ending = wasLed && frame.seat === null ? before : null;
    }
    if (!frame.gathering) this.#ending = null;
    if (!this.#ending) return frame;
    const { result, board, seat, news } = this.#ending;
    return { ...frame, result, board, seat, news, happenings: [] };
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  #dropWhatIsStale(before, state) {
    const isSameGame = state.game === before.game;
    const isRunning = state.board && !state.result && !state.gathering;
    const isDealt = isRunning && (!isSameGame || before.result || before.gathering);
    const watchesReplay = state.seat === null && (this.replay || this.#replayOf);
    if (isDealt && !watchesReplay) this.#uncover();
    if (!isSameGame && this.notice.mends.length) this.notice.clear();
    if (!isSameGame && !state.game) this.#uncover(); // its status says why the game has gone
    if (!isSameGame || state.board?.turn_number !== before.board?.turn_number) this.lastMove = null;
    if (!isSameGame || !state.result) this.showsLastBoard = false;
    if (!isSameGame) {
      this.menu = [];
      this.games = []; // after a rematch, the last game's row would pass for another game
      this.askForGames();
    }
    const { sheet } = this;
    if (sheet instanceof Object && !state.controls.some(({ deed }) => deed === sheet.deed)) {
      this.sheet = null;
    }
  }

  /** Unlike a move, a question that was lost with its socket is safe to repeat. */
  #askAgain() {
    if (this.#replayOf) this.askForReplay(this.#turningPoint, this.#replayOf);
    if (this.sheet === "rules" && !this.rules) this.#connection.send({ type: "rules" });
    if (this.#firstPress) this.panels.press(this.#firstPress);
    else this.panels.renew();
  }

  /** @param {GameRow[]} games */
  #takeGames(games) {
    const onTurn = (/** @type {GameRow[]} */ rows) => rows.filter((row) => row.is_my_turn).length;
    if (this.isHome && onTurn(games) > onTurn(this.games)) sound("turn");
    this.games = games;
    const wanted = this.returning.follow(games);
    if (wanted && wanted !== this.state?.game) this.#open(wanted);
    else this.draw();
  }

  /** @param {Sheet} panel A renewal that comes after its sheet has closed is dropped. */
  #takePanel(panel) {
    this.#firstPress = null;
    if (this.panels.answered()?.isRenewal && this.sheet !== "panel") return;
    this.panels.show(panel);
    this.sheet = "panel";
    if (panel.confirmation) this.notice.show(panel.confirmation);
    else this.draw();
  }

  /** @param {Pressed} answer */
  #takePressed({ refusal, mends, keeps_sheet }) {
    const press = this.panels.answered();
    this.#firstPress = null;
    if (press?.isRenewal) return this.sheet === "panel" && this.openSheet(null);
    if (refusal) vibrate("refusal");
    else if (keeps_sheet || press?.data === ALLOW) this.panels.renew();
    else this.#uncover();
    this.#refusedPress = refusal && (press?.data ?? null);
    this.notice.show(refusal, mends);
  }

  /** @param {Answer} answer */
  #takeAnswer(answer) {
    this.turn.hear(answer);
    if (!answer.done) vibrate("refusal");
    this.notice.show(answer.words, answer.mends);
  }

  /** @param {ReplayFrame} part It is shown once it is whole, so a lost socket leaves no half. */
  #takeReplay({ steps, start, more, refusal }) {
    if (!this.#replayOf) return;
    this.#steps = start ? [...this.#steps, ...steps] : steps;
    if (more) return this.notice.show(t("Connecting…"));
    this.#showSteps(this.#steps, undefined, this.#turningPoint);
    if (refusal) this.notice.show(refusal === this.state?.status ? null : refusal);
  }

  /**
   * @param {Step[]} steps
   * @param {string} [title]
   * @param {TurningPoint | null} [turningPoint]
   */
  #showSteps(steps, title, turningPoint) {
    this.#uncover();
    const show = (/** @type {GameEvent[]} */ events) => this.draw(events);
    if (steps.length) this.replay = new Replay(steps, show, title, turningPoint);
    this.notice.show(steps.length ? null : t("That game's log is no longer kept."));
  }

  // The reader

  /** @param {Held} held A second tap plays a card that has one place to go. */
  pick(held) {
    if (held.key === this.turn.picked?.key && held.targets.length === 1) {
      return this.play(held.targets[0].seat);
    }
    this.turn.pick(held);
    vibrate("pick");
    this.draw();
  }

  putBack() {
    if (!this.canPlay || !this.turn.picked) return;
    this.turn.pick();
    this.draw();
  }

  /** @param {number} target */
  play(target) {
    const { picked } = this.turn;
    if (!picked || !this.canPlay) return;
    this.turn.send(this.#ask({ type: "move", card: picked.card, target }));
    vibrate("play");
    this.draw();
  }

  /** @param {Control} control One with a warning is done at the second call. */
  use(control) {
    if (control.warning && this.sheet !== control) return this.openSheet(control);
    this.#ask({ type: "deed", deed: control.deed, deals: this.state?.deals });
    vibrate("pick");
    this.openSheet(null);
  }

  /** @param {Offer} offer */
  take({ press, link, inline_query }) {
    if (press === ALLOW) return this.allowWriting();
    if (press) this.panels.press(press);
    if (link) openLink(link, inline_query);
    vibrate("pick");
    this.notice.show(null);
  }

  allowWriting() {
    const refused = this.notice.mends.length ? this.#refusedPress : null;
    this.notice.clear();
    this.decline(ALLOW);
    askForWriteAccess(() => {
      this.panels.press(ALLOW);
      if (refused) this.panels.press(refused);
    });
  }

  /** @param {string} question */
  decline(question) {
    this.declined.add(question);
    this.draw();
  }

  /** @param {string} emoji */
  react(emoji) {
    this.#connection.send({ type: "react", emoji });
    vibrate("pick");
    this.showsReactions = false;
    this.draw();
  }

  /** @param {string} game */
  switchTo(game) {
    this.returning.choose(game, this.games);
    this.#open(game);
  }

  /** @param {string} game */
  #open(game) {
    this.#game = game;
    this.#connection.send({ type: "open", game });
    this.#uncover();
    this.draw();
  }

  goHome() {
    this.#game = null;
    this.#connection.send({ type: "home" });
    this.#uncover();
    this.draw();
  }

  /** @param {TurningPoint | null} turningPoint */
  askForReplay(turningPoint, game = this.#ending?.game ?? this.#game) {
    this.#turningPoint = turningPoint;
    this.#replayOf = game;
    this.#connection.send({ type: "replay", game, in_parts: true });
  }

  /** @param {App["sheet"]} sheet */
  openSheet(sheet) {
    this.sheet = sheet;
    this.panels.close();
    if (this.notice.mends.length) this.notice.clear();
    if (sheet === "menu") {
      this.askForGames();
      this.#connection.send({ type: "menu" });
    }
    if (sheet === "rules") {
      this.rules = null; // they differ from game to game
      this.#connection.send({ type: "rules" });
    }
    this.draw();
  }

  /** @param {"showsReactions" | "showsLastBoard"} what */
  toggle(what) {
    this[what] = !this[what];
    this.draw();
  }

  /** Closes whatever is uppermost. */
  goBack() {
    if (this.sheet) return this.openSheet(null);
    if (this.replay || this.showsReactions) this.#uncover();
    else if (this.canGoBack && !(this.canPlay && this.turn.picked)) return this.goHome();
    else return this.putBack();
    this.draw();
  }

  #uncover() {
    this.replay?.stop();
    this.panels.close();
    this.sheet = this.replay = this.#replayOf = null;
    this.showsReactions = false;
  }

  /**
   * @param {object} request It names the turn on screen, so a late one changes nothing.
   * @returns {number} The id that its answer will have.
   */
  #ask(request) {
    const id = ++this.#lastId;
    const turn = this.state?.board?.turn_number ?? 0;
    this.#connection.send({ ...request, id, game: this.state?.game, turn });
    return id;
  }
}
