/** @import { App } from "../app.js" */
/** @import { State } from "../frames.js" */
import { h } from "../dom.js";
import { t } from "../words.js";
import { gameList } from "./games.js";
import { homeButton, rulesButton, soundSwitch } from "./home.js";
import { offers } from "./panel.js";
import { button, controlButton, icon, list } from "./parts.js";
import { placeOf } from "./questions.js";
import { whoWatches } from "./sky.js";
import { queue } from "./waiting.js";

/**
 * @param {App} app
 * @param {State} state
 */
export function menu(app, state) {
  const { controls, invitation, watch_link, news } = state;
  const link = invitation ?? watch_link;
  const copyLink = { onclick: () => link && copy(app, link) };
  const own = controls.filter((one) => placeOf(app, one) === "menu");
  return [
    h("div.controls", {}, homeButton(app), rulesButton(app), soundSwitch(app)),
    h(
      "div.stack",
      {},
      state.board && button("🗃", t("Discard pile"), { onclick: () => app.openSheet("discards") }),
      state.result?.can_replay && button("🎞️", t("Watch the replay"), { onclick: () => app.askForReplay(null) }),
      link && button("🔗", invitation ? t("Copy the invitation") : t("Copy the link for watching"), copyLink),
      state.asks_to_write && button("🔔", t("Let the bot write to me"), { onclick: () => app.allowWriting() }),
      own.map((one) => controlButton(app, one)),
      app.menu.map((row) => offers(app, row)),
    ),
    gameList(app, app.games.filter((row) => row.is_in_use), t("Your games")),
    !state.gathering && queue(state.line),
    state.onlookers.count > 0 && h("p.aside", {}, icon("👀"), " ", whoWatches(state)),
    news.length > 0 && h("section.log", {}, h("h3", {}, t("So far")), list("ul.box", news)),
  ];
}

/**
 * @param {App} app
 * @param {string} link
 */
async function copy(app, link) {
  const isCopied = copyBySelection(link) || (await navigator.clipboard?.writeText(link).then(() => true, () => false));
  app.openSheet(null);
  app.notice.show(isCopied ? t("The link is copied.") : link);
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
