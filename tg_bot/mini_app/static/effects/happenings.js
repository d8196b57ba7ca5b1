// Plays what has just happened, one thing after another.

/** @import { Happening } from "../frames.js" */
/** @import { Spot } from "./stage.js" */

import { buzz } from "../client/haptics.js";
import { cancel, land, reveal, shake } from "./cards.js";
import { circle, rise, win } from "./fates.js";
import { inSeat, mayMove, spotOf } from "./stage.js";

/** @typedef {{seat: number | null, hand: Map<string | undefined, Spot>}} Reader */

const GAP_MS = 560;
// Against computers a whole round comes at once, and a skip to the result brings many.
const LONGEST_BURST_MS = 2200;
const MOST_SHOWN = 10;

/**
 * @param {Happening[]} happenings
 * @param {Reader} reader
 */
export function animate(happenings, reader) {
  if (!happenings.length) return;
  feel(happenings, reader.seat);
  if (!mayMove()) return;
  const shown = happenings.slice(-MOST_SHOWN);
  const gap = Math.min(GAP_MS, LONGEST_BURST_MS / shown.length);
  shown.forEach((happening, index) => perform(happening, reader, index * gap));
}

/**
 * @param {Happening} happening
 * @param {Reader} reader
 * @param {number} delay
 */
function perform(happening, reader, delay) {
  switch (happening.kind) {
    case "played": {
      const held = happening.seat === reader.seat && reader.hand.get(happening.card);
      const from = held || spotOf(inSeat(happening.seat, ".token"));
      return (happening.cancelled ? cancel : land)(happening, from, delay);
    }
    case "shown":
      return reveal(happening.seat, happening.cards, delay);
    case "discarded":
      return reveal(happening.seat, [happening.card], delay);
    case "passed":
      return shake(happening.seat, delay);
    case "turned":
      return rise(happening.seat, delay);
    case "circles":
      return circle(delay);
    case "won":
      return win(happening.seat, happening.victory, delay);
  }
}

/**
 * At most one buzz, and only for what befalls the reader.
 * @param {Happening[]} happenings
 * @param {number | null} seat
 */
function feel(happenings, seat) {
  const moves = happenings.filter((one) => one.kind === "played");
  if (happenings.some((one) => one.kind === "won" && one.seat === seat)) buzz("win");
  else if (moves.some((move) => move.target === seat && move.seat !== seat)) buzz("hit");
}
