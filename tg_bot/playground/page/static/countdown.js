// Times as Telegram's apps draw them: counting down, or in the reader's own zone.

import { element, setText } from "./dom.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

/**
 * @param {number} unix
 * @param {string} language
 */
export function countdown(unix, language) {
  // A timer is a live region that a screen reader does not read out as it changes.
  const attributes = { class: "countdown", role: "timer", lang: language, "data-unix": unix };
  const node = element("span", attributes);
  tick(node);
  return node;
}

/**
 * @param {number} unix
 * @param {string} language
 */
export function localTime(unix, language) {
  /** @type {Intl.DateTimeFormatOptions} Telegram's format wDt, the only other one that the bot writes. */
  const parts = { weekday: "short", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" };
  return new Date(unix * 1000).toLocaleString(language.split("-")[0], parts);
}

/** @param {HTMLElement} node */
function tick(node) {
  const left = Math.round(Number(node.dataset.unix) - Date.now() / 1000);
  const [unit, size] = UNITS.find(([, seconds]) => Math.abs(left) >= 2 * seconds) ?? ["second", 1];
  const format = new Intl.RelativeTimeFormat(node.lang.split("-")[0]);
  setText(node, format.format(Math.round(left / size), unit));
}

setInterval(() => {
  for (const node of document.querySelectorAll(".countdown")) tick(/** @type {HTMLElement} */ (node));
}, 1000);
