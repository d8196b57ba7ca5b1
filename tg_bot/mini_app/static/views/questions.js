// What the dock asks of the reader: a vote, or leave to write to them. One at a time.
/** @import { App } from "../app.js" */
/** @import { Child } from "../dom.js" */
/** @import { Control, State } from "../frames.js" */
import { ALLOW } from "../client/requests.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { button, controlButton } from "./parts.js";

/**
 * @param {App} app
 * @param {State} state
 */
export function question(app, state) {
  const answers = state.controls.filter((one) => placeOf(app, one) === "question");
  const call = state.controls.find((one) => one.place === "question" && one.deed === "helicopter");
  if (state.question && (answers.length || !call)) {
    const no = call && button("↩️", t("No"), { onclick: () => app.decline(nameOf(app, call)) });
    return asking(state.question, [...answers.map((one) => controlButton(app, one)), no]);
  }
  if (!state.asks_to_write || app.turn.isMine || app.declined.has(ALLOW)) return null;
  return asking(t("May I write to you? Then I can call you when it's your turn."), [
    button("🔔", t("Allow"), { onclick: () => app.allowWriting() }),
    button("↩️", t("Not now"), { onclick: () => app.decline(ALLOW) }),
  ]);
}

/**
 * A call for the helicopter that was declined waits in the menu.
 * @param {App} app
 * @param {Control} control
 */
export function placeOf(app, control) {
  return app.declined.has(nameOf(app, control)) ? "menu" : control.place;
}

/**
 * Its label counts the votes, so another vote asks again.
 * @param {App} app
 * @param {Control} control
 */
function nameOf(app, control) {
  return `${app.state?.game} ${control.label}`;
}

/**
 * @param {string} words
 * @param {Child[]} answers
 */
function asking(words, answers) {
  const buttons = answers.some(Boolean) && h("div.controls", {}, answers);
  return h("section.question", { "aria-label": words }, h("p", {}, words), buttons);
}
