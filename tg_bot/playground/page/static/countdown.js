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
 * @param {string} format Of the letters w (weekday), d or D (date) and t or T (time).
 * @param {string} language
 */
export function localTime(unix, format, language) {
  /** @type {Record<string, Intl.DateTimeFormatOptions>} */
  const parts = {
    w: { weekday: "short" },
    d: { day: "numeric", month: "numeric" },
    D: { day: "numeric", month: "long" },
    t: { hour: "numeric", minute: "2-digit" },
    T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
  };
  const options = Object.assign({}, ...[...format].map((letter) => parts[letter]));
  return new Date(unix * 1000).toLocaleString(language.split("-")[0], options);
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
