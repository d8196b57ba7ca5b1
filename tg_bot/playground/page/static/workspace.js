// All the chats: which one is in front, and who is acting in the group.

import { Actors } from "./actors.js";
import { ChatView } from "./chat.js";
import { Crowd } from "./crowd.js";
import { part } from "./dom.js";
import { Attention } from "./games.js";
import { Guide } from "./guide.js";
import { Tabs } from "./tabs.js";
import { Unread } from "./unread.js";

/** @import { Chat, Launch, Member, Playground } from "./shapes.js" */

export class Workspace {
  /** @type {Map<number, ChatView>} */
  views = new Map();
  tabs = new Tabs((view) => this.show(view));
  actors = new Actors("actor", (personId) => this.actAs(personId));
  actorsElsewhere = new Actors("actor-elsewhere", (personId) => this.actAs(personId));
  attention = new Attention(this);
  crowd = new Crowd(this);
  #guide = new Guide(this);
  #listen;
  #unread;
  /** @type {ChatView | undefined} */
  #front;
  /** @type {number | undefined} */
  #actorId;
  /** @type {number | undefined} */
  #lookedInto;
  #online = true;

  /**
   * @param {Playground} playground
   * @param {(member?: number) => void} listen
   */
  constructor({ run, botUsername, maxPeople, maxCrowd }, listen) {
    this.run = run;
    this.botUsername = botUsername;
    this.maxPeople = maxPeople;
    this.maxCrowd = maxCrowd;
    this.#listen = listen;
    this.#unread = new Unread(run);
  }

  /** The server sends it first. */
  get group() {
    const [group] = this.views.values();
    return group;
  }

  /** The chat without the bot, which comes with the group. */
  get elsewhere() {
    return [...this.views.values()].find(({ chat }) => chat.lacksBot) ?? this.group;
  }

  get people() {
    return [...this.views.values()].map((view) => view.chat).filter((chat) => chat.private);
  }

  /** Without the one of the crowd whose chat is open. */
  get ownPeople() {
    return this.people.filter(({ id }) => id !== this.#lookedInto);
  }

  get headcount() {
    return this.ownPeople.length + this.crowd.members.length;
  }

  get actor() {
    return this.people.find(({ id }) => id === this.#actorId) ?? this.people[0];
  }

  /** @param {Chat[]} chats */
  update(chats) {
    this.#online = true;
    const arrived = chats.find(({ id }) => id === this.#lookedInto && !this.views.has(id));
    for (const chat of chats) (this.views.get(chat.id) ?? this.#add(chat)).update(chat);
    this.#refresh();
    const view = arrived && this.views.get(arrived.id);
    if (view) this.show(view);
  }

  /** @param {Member[]} members */
  updateCrowd(members) {
    this.crowd.update(members);
    this.#refresh();
  }

  /**
   * Show the chat of one of the crowd, in place of the last one's.
   * @param {number | undefined} memberId
   */
  lookInto(memberId) {
    const shown = this.views.get(this.#lookedInto ?? 0);
    if (shown) this.#remove(shown);
    this.#lookedInto = memberId;
    this.#listen(memberId);
    this.#refresh();
  }

  refreshGuide() {
    this.#guide.update(this.#online);
  }

  goOffline() {
    this.#online = false;
    this.#refresh();
  }

  /** @param {number | undefined} personId */
  actAs(personId) {
    this.#actorId = personId;
    this.#refresh();
  }

  /** @param {ChatView} view */
  show(view) {
    this.bringToFront(view);
    this.reveal(view);
  }

  /**
   * A link has taken someone to this chat, or to a Mini App over it.
   * @param {number} chatId
   * @param {number} personId
   * @param {Launch | null} app
   */
  arrive(chatId, personId, app) {
    const view = this.views.get(chatId);
    if (!view) return;
    if (app) view.openApp(app);
    if (!view.chat.private) this.#actorId = personId;
    this.show(view);
    view.scrollToEnd();
    view.focus();
  }

  /**
   * Scroll to a chat and its tab, when there are more than fit side by side.
   * @param {ChatView} view
   */
  reveal(view) {
    for (const node of [view.node, this.tabs.of(view)]) {
      node.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  /** @param {ChatView} view It stays where it is, so a tap that brings it there lands. */
  bringToFront(view) {
    if (view === this.#front) return;
    this.#front = view;
    this.#refresh();
  }

  /** @param {Chat} chat */
  #add(chat) {
    const view = new ChatView(chat, this);
    this.views.set(chat.id, view);
    for (const event of ["pointerdown", "focusin"]) {
      view.node.addEventListener(event, () => this.bringToFront(view));
    }
    if (chat.lacksBot) part(view.node, "footer", HTMLElement).prepend(this.actorsElsewhere.node);
    if (chat.private || chat.lacksBot) {
      part(document, "#private-chats", HTMLElement).append(view.node);
    } else {
      this.#front = view;
      part(view.node, "footer", HTMLElement).prepend(this.actors.node);
      part(document, "#chats", HTMLElement).prepend(view.node);
    }
    return view;
  }

  /** @param {ChatView} view */
  #remove(view) {
    this.views.delete(view.chat.id);
    if (view === this.#front) this.#front = this.group;
    if (view.app) view.closeApp();
    view.node.remove();
    this.tabs.remove(view);
    for (const actors of [this.actors, this.actorsElsewhere]) actors.remove(view.chat);
  }

  #refresh() {
    if (!this.#front) return;
    this.#unread.clear(this.#front.chat);
    for (const view of this.views.values()) {
      const selected = view === this.#front;
      const unread = this.#unread.count(view.chat);
      view.node.classList.toggle("front", selected);
      view.refresh(unread);
      this.tabs.update(view, { selected, unread });
    }
    for (const actors of [this.actors, this.actorsElsewhere]) actors.update(this.people, this.actor);
    this.refreshGuide();
  }
}
