// A card's face. The style sheet shows just its symbol where there is no room for more.

/** @import { Card } from "../frames.js" */

import { h } from "../dom.js";
import { about } from "../words.js";

// In hundredths of the card's width.
const LARGEST_LETTERS = 21;
const ROOM_FOR_NAME = 86;
const NARROWEST = 0.7;

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Map<string, {letters: number, squeeze: number}>} */
const fits = new Map();

/** @param {Card} card */
export function face(card) {
  const { name, is_zombie } = about(card);
  return h(
    `span.card.is-${card}.${is_zombie ? "zombie" : "item"}`,
    { "aria-hidden": "true" },
    h(
      "span.face",
      {},
      h("span.portrait"),
      h("span.symbol"),
      h("span.card-name", { vars: fit(name) }, name),
    ),
  );
}

/**
 * As in the pictures, a long name is narrowed first and only then made smaller.
 * @param {string} name
 */
function fit(name) {
  const known = fits.get(name);
  if (known || !ruler) return known;
  ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  const ems = ruler.measureText(name).width / 100;
  const letters = Math.min(LARGEST_LETTERS, ROOM_FOR_NAME / NARROWEST / ems);
  const found = { letters, squeeze: Math.min(1, ROOM_FOR_NAME / (letters * ems)) };
  fits.set(name, found);
  return found;
}
