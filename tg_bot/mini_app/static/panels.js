// The panel on the sheet, and the presses that have yet to be answered. Answers come in order.
/** @import { Sheet } from "./frames.js" */

const RENEW_MS = 1000;

/** @typedef {{data: string, isRenewal: boolean}} Press */

export class Panels {
  /** @type {Sheet | null} */
  shown = null;
  /** @type {Press[]} */
  #unanswered = [];
  #timer = 0;
  #send;

  /** @param {(data: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string} data A panel's name, or what a button or a link says. */
  press(data, isRenewal = false) {
    this.#unanswered.push({ data, isRenewal });
    this.#send(data);
  }

  /** @returns {Press | undefined} The one that a frame answers. A control's panel has none. */
  answered() {
    return this.#unanswered.shift();
  }

  /** @param {Sheet} panel */
  show(panel) {
    this.shown = panel;
    if (panel.is_pending) this.renewSoon();
  }

  close() {
    this.shown = null;
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  renew() {
    if (this.shown) this.press(this.shown.name, true);
  }

  /** However often it is called, once a second at most. */
  renewSoon() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.renew();
    }, RENEW_MS);
  }

  loseSocket() {
    this.#unanswered = [];
  }
}
