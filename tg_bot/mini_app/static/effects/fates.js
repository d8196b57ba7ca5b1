// The big moments: someone turns, the helicopter comes, someone wins.

/** @import { Victory } from "../frames.js" */

import { find, h } from "../dom.js";
import { shake } from "./cards.js";
import { at, beside, flash, inSeat, spotOf } from "./overlay.js";

const CONFETTI = 36;
const CONFETTI_COLOURS = 7;
const WIN_MS = 900;

/**
 * @param {number} seat
 * @param {number} delay
 */
export function rise(seat, delay) {
  const grave = spotOf(inSeat(seat));
  const path = [
    at(beside(grave, 0, 40), { scale: 0.2 }),
    at(beside(grave, 0, -10), { scale: 1.3, turn: -8, offset: 0.3 }),
    at(beside(grave, 0, -10), { scale: 1.3, turn: 8, offset: 0.65 }),
    at(beside(grave, 0, -20), { scale: 1.9, opacity: 0 }),
  ];
  flash(h("div.risen"), path, delay, 1000);
  shake(seat, delay);
}

/** @param {number} delay */
export function circle(delay) {
  const middle = spotOf(find(".stage"));
  const reach = middle.width / 2;
  const path = [
    at(beside(middle, reach + 80, 40), { turn: -12 }),
    at(beside(middle, -reach / 2, 20), { scale: 1.5, turn: -6, offset: 0.5 }),
    at(spotOf(find(".circling")), { scale: 0.4, turn: 10 }),
  ];
  flash(h("div.chopper"), path, delay, 1400);
}

/**
 * @param {number} seat
 * @param {Victory} victory
 * @param {boolean} isFeast
 * @param {number} delay
 */
export function win(seat, victory, isFeast, delay) {
  const winner = spotOf(inSeat(seat));
  if (victory === "helicopter") {
    const path = [
      at({ x: innerWidth, y: 0 }, { scale: 0.5, turn: -16 }),
      at(beside(winner, 0, -20), { scale: 1.2, offset: 0.55 }),
      at(beside(winner, 0, -14), { scale: 1.2, offset: 0.8 }),
      at(beside(winner, -60, -90), { turn: -14, opacity: 0 }),
    ];
    flash(h("div.chopper"), path, delay, WIN_MS + 300);
  }
  for (let piece = 0; isFeast && piece < CONFETTI; piece++) throwConfetti(winner, piece, delay);
  // The last move is seen before the result covers it.
  const fade = { delay: delay + WIN_MS / 2, duration: WIN_MS / 2 };
  find(".ending")?.animate({ opacity: [0, 1] }, { ...fade, fill: "backwards" });
}

/**
 * @param {{x: number, y: number}} from
 * @param {number} piece
 * @param {number} delay
 */
function throwConfetti(from, piece, delay) {
  const top = { x: Math.random() * innerWidth, y: (Math.random() * innerHeight) / 2 };
  const turn = Math.random() * 720 - 360;
  const path = [
    { ...at(from, { scale: 0.3 }), easing: "ease-out" },
    { ...at(top, { turn, offset: 0.3 }), easing: "ease-in" },
    at(beside(top, turn / 10, innerHeight / 2), { turn: turn * 3, opacity: 0 }),
  ];
  const vars = { colour: `var(--seat-${piece % CONFETTI_COLOURS})` };
  flash(h("div.confetti", { vars }), path, delay, 1500 + Math.random() * 600);
}
