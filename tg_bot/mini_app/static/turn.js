// The reader's turn: which card is picked up, and whether a move is on its way.

/** @import { Answer, HandCard, State } from "./frames.js" */

/** @typedef {HandCard & {key: string}} Held The key tells two copies of a card apart. */

export class Turn {
  /** @type {Held[]} */
  hand = [];
  #name = "";
  /** @type {string | null} */
  #chosen = null;
  /** @type {string | null} */
  #picked = null;
  /**
   * The id of the move that was sent. Its answer may come before the next turn does,
   * so only a refusal frees the cards.
   * @type {number | null}
   */
  #sent = null;

  get isMine() {
    return this.hand.some(isPlayable);
  }

  get isSent() {
    return this.#sent !== null;
  }

  get picked() {
    return this.hand.find((held) => held.key === this.#picked && isPlayable(held)) ?? null;
  }

  /**
   * @param {State} state
   * @returns {boolean} Whether this state is the first to let the reader play this turn.
   */
  follow(state) {
    const name = `${state.game} ${state.board?.turn_number}`;
    const isNext = name !== this.#name;
    const wasMine = this.isMine && !isNext;
    if (isNext) this.#picked = this.#sent = this.#chosen = null;
    this.#name = name;
    this.hand = withKeys(state.hand);

    if (state.chosen && state.chosen !== this.#chosen) {
      this.pick(this.hand.find(({ card }) => card === state.chosen));
    }
    this.#chosen = state.chosen;
    const hasCome = this.isMine && !wasMine;
    if (hasCome && this.hand.length === 1) this.pick(this.hand[0]);
    return hasCome;
  }

  /** @param {Held} [held] With none, the picked card is put back. */
  pick(held) {
    this.#picked = held?.key ?? null;
  }

  /** @param {number} id */
  send(id) {
    this.#sent = id;
  }

  /** @param {Answer} answer */
  hear({ id, done }) {
    if (id === this.#sent && !done) this.#sent = this.#picked = null;
  }

  /** No answer will come. The next socket's state tells whether the move was made. */
  loseSocket() {
    this.#sent = null;
  }
}

/** @param {HandCard} held */
export function isPlayable(held) {
  return held.targets.length > 0;
}

/** @param {HandCard[]} hand */
function withKeys(hand) {
  return hand.map((held, index) => {
    const copy = hand.slice(0, index).filter(({ card }) => card === held.card).length;
    return { ...held, key: `${held.card} ${copy}` };
  });
}
