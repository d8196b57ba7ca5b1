/** @import { Reaction } from "../frames.js" */

import { announce } from "../announcements.js";
import { h } from "../dom.js";
import { at, beside, flash, inSeat, mayMove, spotOf } from "./overlay.js";

const SHOWN_MS = 2200;

/** @param {Reaction} reaction It rises from its sender's seat, or from below for a spectator. */
export function showReaction({ emoji, seat, name }) {
  const row = inSeat(seat);
  const middle = row && !row.closest("[inert]") ? spotOf(row) : beside(spotOf(null), 0, 80);
  const spot = beside(middle, (Math.random() - 0.5) * 160);
  const path = mayMove()
    ? [
        at(beside(spot, 0, 20), { scale: 0.2 }),
        at(spot, { scale: 1.2, turn: -8, offset: 0.12 }),
        at(beside(spot, 0, -14), { turn: 4, offset: 0.8 }),
        at(beside(spot, 0, -50), { opacity: 0 }),
      ]
    : [at(spot), at(spot)];
  flash(h("div.reaction", {}, emoji, h("bdi.name", {}, name)), path, 0, SHOWN_MS);
  announce([`${name}: ${emoji}`]);
}
