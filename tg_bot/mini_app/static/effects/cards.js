// Cards on the move. Each function takes the milliseconds to wait before it starts.

/** @import { Card, Played } from "../frames.js" */
/** @import { Spot } from "./overlay.js" */

import { h } from "../dom.js";
import { face } from "../views/card.js";
import { about } from "../words.js";
import { at, beside, flash, inSeat, spotOf } from "./overlay.js";

const FLIGHT_MS = 620;
const WIDTH = 72; // of a flying card, as in the style sheet

/** @param {Card} card */
const flying = (card) => h("div.flying", {}, face(card));

/**
 * @param {Played} move
 * @param {Spot} from
 * @param {number} delay
 */
export function land({ card, target }, from, delay) {
  // A later move of the same burst may have taken the card away again.
  const landed = inSeat(target, `.place:not(.slot) .is-${card}`);
  const to = spotOf(landed ?? inSeat(target));
  const above = { x: (from.x + 2 * to.x) / 3, y: (from.y + 2 * to.y) / 3 - 24 };
  const path = [
    at(from, { scale: from.width / WIDTH, turn: -14 }),
    at(above, { scale: 1.25, turn: 7, offset: 0.55 }),
    at(to, landed ? { scale: to.width / WIDTH } : { scale: 0.5, opacity: 0 }),
  ];
  flash(flying(card), path, delay, FLIGHT_MS);
  const thud = [{ opacity: 0 }, { opacity: 1, scale: 1.25, offset: 0.01 }, { scale: 1 }];
  landed?.animate(thud, { delay: delay + FLIGHT_MS - 10, duration: 200, fill: "backwards" });
  if (about(card).is_zombie) shake(target, delay + FLIGHT_MS);
}

/**
 * The pair meet over the table, and both are thrown off it.
 * @param {Played} move
 * @param {Spot} from
 * @param {number} delay
 */
export function cancel({ card, target }, from, delay) {
  const { opposite, is_zombie } = about(card);
  const meeting = spotOf(inSeat(target));
  const duration = FLIGHT_MS * 1.6;
  /** @type {(start: Spot, side: number) => Keyframe[]} */
  const path = (start, side) => [
    at(start, { scale: 0.5 }),
    at(beside(meeting, side * 64, -8), { turn: side * 12, offset: 0.4 }),
    at(beside(meeting, side * 30), { turn: side * -8, offset: 0.55 }),
    at(beside(meeting, side * 44), { turn: side * 8, offset: 0.72 }),
    at(beside(meeting, side * 170, 70), { turn: side * 100, scale: 0.5, opacity: 0 }),
  ];
  const lying = spotOf(inSeat(target, is_zombie ? ".items" : ".zombies"));
  const side = is_zombie ? 1 : -1;
  flash(flying(opposite ?? card), path(lying, -side), delay, duration);
  flash(flying(card), path(from, side), delay, duration);
  const burst = [
    at(meeting, { scale: 0.2 }),
    at(meeting, { scale: 1.2, turn: 12, offset: 0.4 }),
    at(meeting, { scale: 1.5, turn: 20, opacity: 0 }),
  ];
  flash(h("div.bang"), burst, delay + duration * 0.52, 420);
}

/**
 * Cards that are shown to everyone and discarded.
 * @param {number} seat
 * @param {Card[]} cards
 * @param {number} delay
 */
export function reveal(seat, cards, delay) {
  const [from, middle] = [spotOf(inSeat(seat, ".token")), spotOf(inSeat(seat))];
  cards.forEach((card, index) => {
    const fan = index - (cards.length - 1) / 2;
    const shown = beside(middle, fan * 56, fan * fan * 3);
    const path = [
      at(from, { scale: 0.3 }),
      at(shown, { scale: 0.85, turn: fan * 5, offset: 0.2 }),
      at(shown, { scale: 0.85, turn: fan * 5, offset: 0.8 }),
      at(beside(shown, 0, 50), { scale: 0.6, turn: fan * 20, opacity: 0 }),
    ];
    flash(flying(card), path, delay + index * 30, 1300);
  });
}

/**
 * @param {number} seat
 * @param {number} delay
 */
export function shake(seat, delay) {
  const translate = ["0", "-4px", "4px", "-2px", "0"];
  inSeat(seat)?.animate({ translate }, { delay, duration: 260 });
}
