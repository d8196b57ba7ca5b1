// Plays what has just happened, one thing after another.

/** @import { GameEvent, Seat } from "../frames.js" */
/** @import { Sound } from "../client/sounds.js" */
/** @import { Spot } from "./overlay.js" */

import { vibrate } from "../client/requests.js";
import { sound } from "../client/sounds.js";
import { isFeast } from "../views/parts.js";
import { cancel, land, reveal, shake } from "./cards.js";
import { circle, rise, win } from "./fates.js";
import { inSeat, mayMove, spotOf } from "./overlay.js";

/** @typedef {{seat: number | null, hand: Map<string | undefined, Spot>, seats: Seat[]}} Reader */

const GAP_MS = 560;
// Against computers a whole round comes at once, and a skip to the result brings many.
const LONGEST_BURST_MS = 2200;
const MOST_SHOWN = 10;

/**
 * @param {GameEvent[]} events
 * @param {Reader} reader
 */
export function animate(events, reader) {
  if (!events.length) return;
  vibrateFor(events, reader.seat);
  const shown = events.slice(-MOST_SHOWN);
  shown.forEach((event, index) => {
    const delay = (index * durationOf(shown)) / shown.length;
    sound(soundOf(event, reader), delay);
    if (mayMove()) perform(event, reader, delay);
  });
}

/** @param {GameEvent[]} events */
export function durationOf(events) {
  return Math.min(GAP_MS * events.length, LONGEST_BURST_MS);
}

/**
 * @param {GameEvent} event
 * @param {Reader} reader
 * @returns {Sound}
 */
function soundOf(event, { seat, seats }) {
  if (event.kind === "won") {
    return isFeast(seats[event.seat]) && (seat ?? event.seat) === event.seat ? "win" : "loss";
  }
  if (event.kind === "turned") return "turning";
  if (event.kind === "circles") return "helicopter";
  return event.kind === "played" && event.cancelled ? "pair" : "card";
}

/**
 * @param {GameEvent} event
 * @param {Reader} reader
 * @param {number} delay
 */
function perform(event, reader, delay) {
  switch (event.kind) {
    case "played": {
      const held = event.seat === reader.seat && reader.hand.get(event.card);
      const from = held || spotOf(inSeat(event.seat, ".token"));
      return (event.cancelled ? cancel : land)(event, from, delay);
    }
    case "shown":
      return reveal(event.seat, event.cards, delay);
    case "discarded":
      return reveal(event.seat, [event.card], delay);
    case "passed":
      return shake(event.seat, delay);
    case "turned":
      return rise(event.seat, delay);
    case "circles":
      return circle(delay);
    case "won":
      return win(event.seat, event.victory, isFeast(reader.seats[event.seat]), delay);
  }
}

/**
 * At most one vibration, and only for what happens to the reader.
 * @param {GameEvent[]} events
 * @param {number | null} seat
 */
function vibrateFor(events, seat) {
  const moves = events.filter((one) => one.kind === "played");
  if (events.some((one) => one.kind === "won" && one.seat === seat)) vibrate("win");
  else if (moves.some((move) => move.target === seat && move.seat !== seat)) vibrate("hit");
}
