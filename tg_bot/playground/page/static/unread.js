// How far each chat has been read. It outlives a reload, but not the server's run.

/** @import { Chat } from "./shapes.js" */

export class Unread {
  #key;
  /** @type {Record<number, number>} */
  #readUpTo = {};

  /** @param {string} run */
  constructor(run) {
    this.#key = `read-${run}`;
    try {
      this.#readUpTo = JSON.parse(sessionStorage.getItem(this.#key) ?? "{}");
    } catch {
      // Storage is turned off, so a reload shows everything as unread.
    }
  }

  /**
   * The bot's messages that would have made a sound. An edit makes none.
   * @param {Chat} chat
   */
  count(chat) {
    const read = this.#readUpTo[chat.id] ?? 0;
    return chat.messages.filter(({ id, fromBot, viaBot, silent }) => id > read && fromBot && !viaBot && !silent).length;
  }

  /** @param {Chat} chat */
  clear(chat) {
    if (!this.count(chat)) return;
    this.#readUpTo[chat.id] = chat.messages[chat.messages.length - 1].id;
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.#readUpTo));
    } catch {
      // As above.
    }
  }
}
