// For those who wait: the line, a lobby's countdown, and games to watch meanwhile.

/** @import { App } from "../app.js" */
/** @import { Queue, State } from "../frames.js" */

import { h } from "../dom.js";
import { duration, t } from "../words.js";
import { button, icon } from "./parts.js";

/** @param {Queue | null} line */
export function queue(line) {
  if (!line) return null;
  const people = line.names.map((name, index) =>
    h("li", { key: index, "aria-current": index === line.own && "true" }, h("bdi", {}, name)),
  );
  return h(
    "section.box.queue",
    {},
    h("h3", {}, line.heading),
    h("ol", {}, people),
    line.prospects.map((prospect) => h("p.aside", {}, prospect)),
  );
}

/** @param {App} app */
export function countdown({ clock }) {
  const when = clock && t("in {time}", { time: duration(clock.seconds) });
  const words = when && t("Starts by itself {when}, if there are enough players", { when });
  return words && h("p.countdown", {}, icon("⏱"), " ", words);
}

/**
 * @param {App} app
 * @param {State} state
 */
export function otherGames(app, { others }) {
  const disabled = Boolean(app.trouble);
  const buttons = others.map(({ game, title }) =>
    button("👀", title, { key: game, disabled, onclick: () => app.switchTo(game) }),
  );
  return others.length > 0 && h("div.controls", {}, buttons);
}
