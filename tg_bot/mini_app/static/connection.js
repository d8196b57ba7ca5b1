// A socket that comes back by itself. It queues nothing, so no move is ever sent twice.

/** @import { Frame } from "./frames.js" */

const BEAT_MS = 4000;
const SILENCE_MS = 9000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

/** @typedef {"connecting" | "signInAgain" | "openElsewhere"} Trouble */

/**
 * The close codes after which trying again would not help.
 * @type {Record<number, Trouble>}
 */
const FINAL = { 4001: "signInAgain", 4002: "openElsewhere" };

/**
 * @typedef {object} Owner
 * @property {() => object} hello The first message on each new socket.
 * @property {(frame: Frame) => void} receive
 * @property {(trouble: Trouble) => void} lose
 */

export class Connection {
  #url;
  #owner;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #heardAt = 0;
  #isGivenUp = true;
  #beat = 0;
  /** The wait for a frame while there is a socket, and for the next try while there is none. */
  #timer = 0;

  /**
   * @param {URL} url
   * @param {Owner} owner
   */
  constructor(url, owner) {
    this.#url = url;
    this.#owner = owner;
  }

  open() {
    this.#hangUp();
    this.#isGivenUp = false;
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => {
      this.send(this.#owner.hello());
      this.#beat = setInterval(() => this.send({ type: "beat" }), BEAT_MS);
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#awaitFrame();
      this.#owner.receive(JSON.parse(data));
    };
    socket.onclose = ({ code }) => this.#lose(FINAL[code]);
    this.#awaitFrame();
  }

  close() {
    this.#hangUp();
    this.#isGivenUp = true;
  }

  /** After a sleep or a change of network: timers stood still, so do not wait for them. */
  wake() {
    if (this.#isGivenUp) return;
    if (this.#socket && Date.now() - this.#heardAt > SILENCE_MS) this.#lose();
    if (!this.#socket) this.open();
  }

  /** @param {object} message Dropped if the socket is down. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #awaitFrame() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  /** @param {Trouble} trouble */
  #lose(trouble = "connecting") {
    this.#hangUp();
    this.#isGivenUp = trouble !== "connecting";
    if (!this.#isGivenUp) {
      const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      // At random, so that a restarted server does not get every page back in one instant.
      this.#timer = setTimeout(() => this.open(), longest * (0.5 + Math.random() / 2));
    }
    this.#owner.lose(trouble);
  }

  /** A dead socket can take minutes to close, so its last events are not waited for. */
  #hangUp() {
    clearTimeout(this.#timer);
    clearInterval(this.#beat);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
