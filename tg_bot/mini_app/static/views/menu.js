/** @import { App } from "../app.js" */
/** @import { GameRow, State } from "../frames.js" */

import { h } from "../dom.js";
import { say } from "../words.js";
import { challenges } from "./panel.js";
import { button, controlButton, icon, list } from "./parts.js";
import { whoWatches } from "./sky.js";
import { queue } from "./waiting.js";

/**
 * @param {App} app
 * @param {State} state
 */
export function menu(app, state) {
  const { controls, watch_link: link, news } = state;
  const replay = { key: "replay", onclick: () => app.askForReplay() };
  return [
    gameList(app),
    h(
      "div.stack",
      {},
      button("📖", say("rules"), { key: "rules", onclick: () => app.openSheet("rules") }),
      state.result?.can_replay && button("🎞️", say("replay"), replay),
      link && button("🔗", say("copyLink"), { key: "link", onclick: () => copy(app, link) }),
      controls.filter(({ place }) => place === "menu").map((one) => controlButton(app, one)),
    ),
    challenges(app),
    !state.gathering && queue(state.line),
    state.onlookers.count > 0 && h("p.aside", {}, icon("👀"), " ", whoWatches(state)),
    news.length > 0 && h("section.log", {}, h("h3", {}, say("news")), list("ul.box", news)),
  ];
}

/** @param {App} app Nothing, unless there is another game to switch to. */
export function gameList(app) {
  if (app.games.every(({ game }) => game === app.state?.game)) return null;
  const rows = app.games.map((row) => gameRow(app, row));
  return h("section.games", {}, h("h2", {}, say("games")), h("div.stack", {}, rows));
}

/**
 * @param {App} app
 * @param {GameRow} row
 */
function gameRow(app, { game, title, status, is_my_turn }) {
  const props = {
    key: game,
    classes: { primary: is_my_turn },
    "aria-current": game === app.state?.game && "true",
    onclick: () => app.switchTo(game),
  };
  return h("button.button.game", props, h("bdi.name", {}, title), " ", h("small", {}, status));
}

/**
 * @param {App} app
 * @param {string} link
 */
async function copy(app, link) {
  const isCopied = copyBySelection(link) || (await copyByClipboard(link));
  app.openSheet(null);
  app.notify(isCopied ? say("copied") : link);
}

/** @param {string} text The old way, and the only one in a frame that was given no clipboard. */
function copyBySelection(text) {
  let isCopied = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isCopied = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

/** @param {string} text */
async function copyByClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
