// Where the app opens: the reader's games, and the ways to begin one.
/** @import { App } from "../app.js" */
/** @import { State } from "../frames.js" */
import { isSoundOn, switchSound } from "../client/sounds.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { gameList } from "./games.js";
import { offers } from "./panel.js";
import { button } from "./parts.js";
import { poster } from "./splash.js";

/**
 * @param {App} app
 * @param {State} state
 */
export function home(app, state) {
  const running = app.games.filter((row) => row.is_in_use);
  const resting = app.games.filter((row) => !row.is_in_use);
  // A game under way is what most people have come for.
  const ways = state.onward.map((row) =>
    row.map((offer) => ({ ...offer, is_primary: offer.is_primary && !running.length })),
  );
  return h(
    "main.splash.home",
    { classes: { "has-games": running.length } },
    poster("h1"),
    state.status && h("p.message", { role: "status" }, state.status),
    gameList(app, running, t("Your games")),
    ways.map((row) => offers(app, row)),
    h("div.controls", {}, rulesButton(app), soundSwitch(app)),
    gameList(app, resting, t("Between games")),
  );
}

/** @param {App} app */
export function homeButton(app) {
  return button("🏡", t("Home"), { disabled: Boolean(app.trouble), onclick: () => app.goHome() });
}

/** @param {App} app */
export function rulesButton(app) {
  return button("📖", t("How to play"), { onclick: () => app.openSheet("rules") });
}

/** @param {App} app */
export function soundSwitch(app) {
  const onclick = () => {
    switchSound();
    app.draw();
  };
  const [emoji, words] = isSoundOn() ? ["🔊", t("Sound: on")] : ["🔇", t("Sound: off")];
  return button(emoji, words, { key: "sound", onclick });
}
