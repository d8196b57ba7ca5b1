// Above the tables: the game's name, the round and the deck, the helicopter, and the menu.

/** @import { App } from "../app.js" */
/** @import { State } from "../frames.js" */

import { h } from "../dom.js";
import { isolated, say } from "../words.js";
import { icon, roundButton } from "./parts.js";

/**
 * @param {App} app
 * @param {State} state
 */
export function sky(app, state) {
  const board = app.replay?.step.board ?? state.board;
  const isWanted = app.games.some((row) => row.is_my_turn && row.game !== state.game);
  const menu = isWanted ? `${say("menu")}. ${say("games")}: ${say("yourTurn")}` : say("menu");
  const opensMenu = { "aria-haspopup": "dialog", onclick: () => app.openSheet("menu") };
  const isCircling = board?.helicopter && board.on_turn !== null;
  return h(
    "header.sky",
    {},
    h(
      "div.heading",
      {},
      h("h1", {}, h("bdi", {}, app.replay?.title || state.title || say("title"))),
      h(
        "p.counters",
        {},
        board && h("span", {}, icon("🌙"), say("round", { number: board.round })),
        board && h("span", {}, icon("🃏"), say("deck", { cards: board.deck_size })),
        board && board.discards.length > 0 && discardPile(app, board.discards.length),
        state.onlookers.count > 0 && spectatorCount(state),
      ),
    ),
    isCircling && h("span.circling", { role: "img", "aria-label": say("circling") }),
    state.reactions.length > 0 && !app.replay && reactButton(app),
    state.game && roundButton("menu", menu, opensMenu, isWanted && h("span.badge")),
  );
}

/**
 * @param {App} app
 * @param {number} size
 */
function discardPile(app, size) {
  const props = {
    "aria-label": `${say("discards")}: ${size}`,
    "aria-haspopup": "dialog",
    onclick: () => app.openSheet("discards"),
  };
  return h("button", props, icon("🗃"), String(size));
}

/** @param {App} app */
function reactButton(app) {
  const props = {
    "aria-expanded": String(app.showsReactions),
    onclick: () => app.toggle("showsReactions"),
  };
  return roundButton("react", say("react"), props, icon("😀"));
}

/** @param {State} state */
export function whoWatches({ onlookers: { count, names } }) {
  const others = count > names.length ? [`+${count - names.length}`] : [];
  return say("watching", { names: [...names.map(isolated), ...others].join(", ") });
}

/** @param {State} state */
function spectatorCount(state) {
  const label = whoWatches(state);
  const props = { role: "img", "aria-label": label, title: label };
  return h("span", props, icon("👀"), String(state.onlookers.count));
}
