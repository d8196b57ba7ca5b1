// In place of a game: while connecting, when signing in failed, or when there is none to show.

/** @import { App } from "../app.js" */
/** @import { Card } from "../frames.js" */

import { tell } from "../client/bridge.js";
import { h } from "../dom.js";
import { say } from "../words.js";
import { face } from "./card.js";
import { challenges } from "./panel.js";
import { gameList } from "./menu.js";
import { button } from "./parts.js";

/** @type {Card[]} */
const FAN = ["cheese", "bride", "bone", "dog", "umbrella"];

/** @param {App} app */
export function splash(app) {
  const { trouble, state } = app;
  const retry = { classes: { primary: true }, onclick: () => app.connect() };
  // Only a closed page is opened with new initData, and by some clients not even then.
  const isSignedOut = trouble === "signInAgain";
  const close = { classes: { primary: isSignedOut }, onclick: () => tell("web_app_close") };
  return h(
    "main.splash",
    {},
    poster("h1"),
    h(
      "p.message",
      { role: "status", classes: { busy: trouble === "connecting" } },
      trouble ? say(trouble) : state?.status,
    ),
    !trouble && state?.advice && h("p", {}, state.advice),
    trouble === "openElsewhere" && button("🎮", say("playHere"), retry),
    trouble && trouble !== "connecting" && button("↩️", say("backToChat"), close),
    isSignedOut && h("p.message", {}, say("orInChat")),
    !trouble && gameList(app),
    !trouble && challenges(app),
    !trouble && button("📖", say("rules"), { onclick: () => app.openSheet("rules") }),
  );
}

/** @param {string} heading The tag of the game's name. */
export function poster(heading = "h2") {
  const cards = FAN.map((card, index) => h("span", { vars: { fan: index - 2 } }, face(card)));
  return h(
    "div.poster",
    {},
    h("div.fan", {}, cards),
    h(`${heading}.logo`, {}, say("title")),
    h("p.motto", {}, say("motto")),
  );
}
