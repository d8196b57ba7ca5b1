// The dock of a replay.

/** @import { App } from "../app.js" */
/** @import { Replay } from "../replay.js" */

import { h } from "../dom.js";
import { t } from "../words.js";
import { button, list, roundButton } from "./parts.js";

/**
 * @param {App} app
 * @param {Replay} replay
 */
export function stepper(app, replay) {
  const { at, last, isPlaying, step } = replay;
  const position = at ? t("Move {number} of {total}", { number: at, total: last }) : t("The game begins");
  const slider = {
    type: "range",
    max: last,
    value: at,
    "aria-label": t("Watch the replay"),
    "aria-valuetext": position,
    /** @param {{target: HTMLInputElement}} event */
    oninput: ({ target }) => replay.seek(target.valueAsNumber),
  };
  const leave = { classes: { primary: app.turn.isMine }, onclick: () => app.goBack() };
  const lesson = replay.turningPoint?.step === at ? replay.turningPoint : null;
  const lines = step.happenings.map(({ words }) => words);
  const told = [
    h("h2.status", {}, lesson?.title ?? position),
    lesson ? list("ul.lesson", lesson.lines) : list("ul.news", lines),
  ];
  const toggle = { classes: { playing: isPlaying }, onclick: () => replay.toggle() };
  return h(
    "div.dock.stepper",
    { tabindex: -1 },
    h("div.prompt", {}, h("div.lines", { tabindex: 0 }, told)),
    h("input", slider),
    h(
      "div.transport",
      {},
      button("↩️", app.turn.isMine ? t("Your turn") : t("Back"), leave),
      roundButton("previous", t("Previous move"), { onclick: () => replay.seek(at - 1) }),
      roundButton("play", isPlaying ? t("Pause") : t("Play the moves"), toggle),
      roundButton("next", t("Next move"), { onclick: () => replay.seek(at + 1) }),
    ),
  );
}
