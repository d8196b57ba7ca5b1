// Which game a message belongs to, and which game the visitor is playing. All that this knows of
// the bot is that a button's data and an invitation's link name their lobby.

/**
 * @import { ChatView } from "./chat.js"
 * @import { Message } from "./shapes.js"
 */

/**
 * @typedef {{ view: ChatView, message: Message, lobby: string, number: number }} GameMessage
 * @typedef {{ view: ChatView, lobby: string, starts?: number }} PrivateGame
 * @typedef {{ group: ChatView, views: Map<number, ChatView> }} Chats
 */

const DATA = /^([^:]+):([\w-]{12}):(\d+):/;
const DEALS = ["start", "duel", "trio", "again!"];
const INVITATION = /join_([\w-]{12})/;

/**
 * The lobby that an invitation in this text or address leads to.
 * @param {string} text
 */
function invitedTo(text) {
  return INVITATION.exec(text)?.[1];
}

/**
 * A chat's messages that belong to one lobby each, with the `number` of their game there.
 * @param {ChatView} view
 * @returns {GameMessage[]}
 */
export function gameMessages(view) {
  return view.chat.messages.flatMap((message) => {
    const parsed = message.keyboard.flat().map(({ data }) => DATA.exec(data ?? ""));
    const named = parsed.filter((parts) => parts !== null);
    if (new Set(named.map((parts) => parts[2])).size !== 1) return [];
    const number = Math.max(...named.map((parts) => Number(parts[3])));
    return [{ view, message, lobby: named[0][2], number }];
  });
}

/** Follows what the visitor does, since timers and computers post in a game that they have left. */
export class Attention {
  #workspace;
  // Remembered, because the group shows nothing between its lobby and its board.
  /** @type {Set<string>} */
  #groupLobbies = new Set();
  /** @type {PrivateGame | undefined} */
  #latest;
  /** @type {{ view: ChatView, before: Set<string> } | null} */
  #awaited = null;

  /** @param {Chats} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
  }

  /** @param {string} lobby */
  isPrivate(lobby) {
    return !this.#groupLobbies.has(lobby);
  }

  /**
   * The visitor has tapped `data`, followed `url` or sent `text` in this chat.
   * @param {ChatView} view
   * @param {{ data?: string, url?: string, text?: string }} action
   */
  note(view, { data, url, text }) {
    const [, action, lobby = invitedTo(url ?? ""), number] = DATA.exec(data ?? "") ?? [];
    if (lobby) {
      this.#latest = { view, lobby, starts: DEALS.includes(action) ? Number(number) + 1 : 0 };
      this.#awaited = null;
    } else if (data || text?.startsWith("/")) {
      // Only the bot's answer tells which game a menu or a command leads to.
      this.#awaited = { view, before: new Set(gameMessages(view).map(fingerprint)) };
      this.#latest &&= { ...this.#latest, starts: 0 };
    }
  }

  /**
   * The private game being played, or null for the group's: its `lobby`, the `view` last used
   * for it, and the number of the game that a tap there has asked to start.
   * @returns {PrivateGame | null}
   */
  privateGame() {
    for (const { lobby, message } of gameMessages(this.#workspace.group)) {
      if (!message.viaBot) this.#groupLobbies.add(lobby);
    }
    if (this.#awaited) {
      const { view, before } = this.#awaited;
      const answer = gameMessages(view).findLast((shown) => !before.has(fingerprint(shown)));
      if (answer) [this.#latest, this.#awaited] = [answer, null];
    }
    const game = this.#latest ?? this.#newest();
    return game && this.isPrivate(game.lobby) ? game : null;
  }

  /** The best guess on a page that has just been loaded. */
  #newest() {
    const shown = [...this.#workspace.views.values()].flatMap(gameMessages);
    return shown.toSorted((a, b) => a.message.date - b.message.date).at(-1);
  }
}

/** @param {GameMessage} shown */
function fingerprint({ message }) {
  return JSON.stringify(message);
}
