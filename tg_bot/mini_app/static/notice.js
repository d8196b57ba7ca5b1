// A confirmation or a refusal. One with a button that mends it stays until the reader acts.
/** @import { Offer } from "./frames.js" */

const SHORTEST_MS = 3500;
const MS_A_LETTER = 70;

export class Notice {
  /** @type {string | null} */
  words = null;
  /** @type {Offer[]} */
  mends = [];
  #timer = 0;
  #draw;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /**
   * @param {string | null} words
   * @param {Offer[]} mends
   */
  show(words, mends = []) {
    this.clear();
    Object.assign(this, { words, mends });
    if (words && !mends.length) {
      const wait = Math.max(SHORTEST_MS, words.length * MS_A_LETTER);
      this.#timer = setTimeout(() => this.show(null), wait);
    }
    this.#draw();
  }

  clear() {
    clearTimeout(this.#timer);
    Object.assign(this, { words: null, mends: [] });
  }
}
