// The layer over the game where things fly. It takes no taps, and the game below is already
// up to date, so no animation is ever in a player's way.

/** @import { VNode } from "../dom.js" */

import { isOnScreen } from "../client/visibility.js";
import { draw, find } from "../dom.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Spot By its centre. */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function mayMove() {
  return isOnScreen() && !reducedMotion.matches;
}

/**
 * Shows something for the length of its animation.
 * @param {VNode} vnode
 * @param {Keyframe[]} keyframes
 * @param {number} delay
 * @param {number} duration
 */
export function flash(vnode, keyframes, delay, duration) {
  const element = draw(vnode);
  find("#effects")?.append(element);
  const eased = keyframes.map((frame) => ({ easing: "ease-in-out", opacity: 1, ...frame }));
  const animation = element.animate(eased, { delay, duration });
  animation.onfinish = animation.oncancel = () => element.remove();
}

/**
 * A keyframe with the thing's centre at a point.
 * @param {{x: number, y: number}} point
 * @param {{scale?: number, turn?: number, opacity?: number, offset?: number}} pose
 * @returns {Keyframe}
 */
export function at({ x, y }, { scale = 1, turn = 0, ...rest } = {}) {
  const transform = `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${turn}deg)`;
  return { transform: `${transform} scale(${scale})`, ...rest };
}

/**
 * @param {{x: number, y: number}} point
 * @param {number} right
 * @param {number} down
 */
export function beside({ x, y }, right, down = 0) {
  return { x: x + right, y: y + down };
}

/**
 * @param {Element | null} element The middle of the screen if there is none.
 * @returns {Spot}
 */
export function spotOf(element) {
  const { left, top, width, height } = (element ?? document.body).getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width, height };
}

/**
 * @param {number | null} seat
 * @param {string} part
 */
export function inSeat(seat, part = "") {
  return find(`[data-seat="${seat}"] ${part}`);
}

/** Where each card of the hand lies, taken before a redraw removes the one that was played. */
export function measureHand() {
  const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-card]")]);
  return new Map(cards.map((card) => [card.dataset.card, spotOf(card)]));
}
