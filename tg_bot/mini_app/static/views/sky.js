// Above the tables: the game's name, the round and the deck, the helicopter, and the menu.

/** @import { App } from "../app.js" */
/** @import { State } from "../frames.js" */

import { h } from "../dom.js";
import { isolated, t } from "../words.js";
import { icon, roundButton } from "./parts.js";

/**
 * @param {App} app
 * @param {State} state
 */
export function sky(app, state) {
  const board = app.replay?.step.board ?? state.board;
  const isWanted = app.games.some((row) => row.is_my_turn && row.game !== state.game);
  const menu = isWanted ? t("Menu") + ". " + t("Your games") + ": " + t("Your turn") : t("Menu");
  const opensMenu = { "aria-haspopup": "dialog", onclick: () => app.openSheet("menu") };
  const isCircling = board?.helicopter && board.on_turn !== null;
  return h(
    "header.sky",
    {},
    h(
      "div.heading",
      {},
      h("h1", {}, h("bdi", {}, app.replay?.title || state.title || t("Zombie!"))),
      h(
        "p.counters",
        {},
        board && h("span", {}, icon("🌙"), t("Round {number}", { number: board.round })),
        board && h("span", {}, icon("🃏"), t("Deck: {cards}", { cards: board.deck_size })),
        board && board.discards.length > 0 && discardPile(app, board.discards.length),
        state.onlookers.count > 0 && spectatorCount(state),
      ),
    ),
    isCircling && h("span.circling", { role: "img", "aria-label": t("The helicopter is circling!") }),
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
    "aria-label": t("Discard pile") + `: ${size}`,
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
  return roundButton("react", t("Send a reaction"), props, icon("😀"));
}

/** @param {State} state */
export function whoWatches({ onlookers: { count, names } }) {
  const others = count > names.length ? [`+${count - names.length}`] : [];
  return t("Watching: {names}", { names: [...names.map(isolated), ...others].join(", ") });
}

/** @param {State} state */
function spectatorCount(state) {
  const label = whoWatches(state);
  const props = { role: "img", "aria-label": label, title: label };
  return h("span", props, icon("👀"), String(state.onlookers.count));
}
