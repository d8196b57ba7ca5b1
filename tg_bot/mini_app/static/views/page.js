// The whole page, as a function of the app.

/** @import { App } from "../app.js" */
/** @import { Board, State } from "../frames.js" */
/** @import { Replay } from "../replay.js" */
/** @import { Scene } from "./board.js" */

import { h } from "../dom.js";
import { t } from "../words.js";
import { board } from "./board.js";
import { dock } from "./dock.js";
import { ending } from "./ending.js";
import { home } from "./home.js";
import { notices } from "./notices.js";
import { button } from "./parts.js";
import { sheet } from "./sheet.js";
import { sky } from "./sky.js";
import { splash } from "./splash.js";
import { stepper } from "./stepper.js";

/** @param {App} app */
export function page(app) {
  return [...view(app), !app.sheet && notices(app), sheet(app)];
}

/** @param {App} app */
function view(app) {
  const { state, replay } = app;
  if (!state) return [splash(app)];
  if (replay) return [sky(app, state), replayed(app, replay)];
  return state.game ? [sky(app, state), live(app, state)] : [home(app, state)];
}

/**
 * @param {App} app
 * @param {State} state
 */
function live(app, state) {
  const isCovered = Boolean(state.result || state.gathering || !state.board) && !app.showsLastBoard;
  const toScore = { onclick: () => app.toggle("showsLastBoard") };
  /** @param {{target: Element}} event */
  const onclick = ({ target }) => void (target.closest("button") || app.putBack());
  return h(
    "main.game",
    { onclick, classes: { offline: app.trouble } },
    h(
      "div.stage",
      {},
      state.board && board(liveScene(app, state, state.board), isCovered),
      state.board?.is_paused && h("p.pause-sign", {}, t("Paused")),
      isCovered && ending(app, state),
      app.showsLastBoard && button("🏆", t("Score"), toScore),
    ),
    dock(app, state),
  );
}

/**
 * @param {App} app
 * @param {State} state
 * @param {Board} board
 * @returns {Scene}
 */
function liveScene(app, state, board) {
  const picked = app.canPlay && app.turn.picked;
  return {
    board,
    reader: state.seat,
    winner: state.result?.winner ?? null,
    lastMove: app.lastMove,
    timeLeft: app.clock?.share ?? null,
    aim: picked ? { ...picked, play: (seat) => app.play(seat) } : null,
  };
}

/**
 * @param {App} app
 * @param {Replay} replay
 */
function replayed(app, replay) {
  const events = replay.step.happenings;
  /** @type {Scene} */
  const scene = {
    board: replay.step.board,
    reader: null,
    winner: events.find((one) => one.kind === "won")?.seat ?? null,
    lastMove: events.find((one) => one.kind === "played") ?? null,
    timeLeft: null,
    aim: null,
  };
  return h("main.game", {}, h("div.stage", {}, board(scene)), stepper(app, replay));
}
