// What a screen reader says unasked.

import { draw, find, h } from "./dom.js";

const KEPT = 20;

/** @param {string[]} lines */
export function announce(lines) {
  const log = /** @type {HTMLElement} */ (find("#announcements"));
  log.append(...lines.map((line) => draw(h("p", {}, line))));
  while (log.children.length > KEPT) log.children[0].remove();
}
