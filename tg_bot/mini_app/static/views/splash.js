// In place of a game: while connecting, or when signing in failed.

/** @import { App } from "../app.js" */
/** @import { Card } from "../frames.js" */

import { tell } from "../client/bridge.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { face } from "./card.js";
import { button } from "./parts.js";

/** @type {Card[]} */
const FAN = ["cheese", "bride", "bone", "dog", "umbrella"];

/** @param {App} app */
export function splash(app) {
  const trouble = app.trouble ?? "connecting";
  const words = {
    connecting: t("Connecting…"),
    signInAgain: t("Please open the game from Telegram again."),
    openElsewhere: t("The game is open in too many windows."),
  };
  const retry = { classes: { primary: true }, onclick: () => app.connect() };
  // Only a closed page is opened with new initData, and by some clients not even then.
  const isSignedOut = trouble === "signInAgain";
  const close = { classes: { primary: isSignedOut }, onclick: () => tell("web_app_close") };
  return h(
    "main.splash",
    {},
    poster("h1"),
    h("p.message", { role: "status", classes: { busy: trouble === "connecting" } }, words[trouble]),
    trouble === "openElsewhere" && button("🎮", t("Play here"), retry),
    trouble !== "connecting" && button("↩️", t("Back to the chat"), close),
    isSignedOut && h("p.message", {}, t("If that does not help, play in the chat: your turns come there.")),
  );
}

/** @param {string} heading The tag of the game's name. */
export function poster(heading = "h2") {
  const cards = FAN.map((card, index) => h("span", { vars: { fan: index - 2 } }, face(card)));
  return h(
    "div.poster",
    {},
    h("div.fan", {}, cards),
    h(`${heading}.logo`, {}, t("Zombie!")),
    h("p.motto", {}, t("Run for your lives!")),
  );
}
