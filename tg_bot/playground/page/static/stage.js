// All the chats: which one is in front, and who is acting in the group.

import { Actors } from "./actors.js";
import { ChatView } from "./chat.js";
import { Attention } from "./games.js";
import { Guide } from "./guide.js";
import { Tabs } from "./tabs.js";
import { Unread } from "./unread.js";

export class Stage {
  views = new Map();
  tabs = new Tabs((view) => this.show(view));
  actors = new Actors((personId) => this.actAs(personId));
  attention = new Attention(this);
  #guide = new Guide(this);
  #unread;
  #front;
  #actorId;
  #online = true;

  constructor({ run, botUsername, maxPeople }) {
    Object.assign(this, { run, botUsername, maxPeople });
    this.#unread = new Unread(run);
  }

  get people() {
    return [...this.views.values()].map((view) => view.chat).filter((chat) => chat.private);
  }

  get actor() {
    return this.views.get(this.#actorId)?.chat ?? this.people[0];
  }

  update(chats) {
    this.#online = true;
    for (const chat of chats) (this.views.get(chat.id) ?? this.#add(chat)).update(chat);
    this.#refresh();
  }

  goOffline() {
    this.#online = false;
    this.#refresh();
  }

  actAs(personId) {
    this.#actorId = personId;
    this.#refresh();
  }

  show(view) {
    this.#bringToFront(view);
    this.reveal(view);
  }

  /** A link has taken someone to this chat. */
  arrive(chatId, personId) {
    const view = this.views.get(chatId);
    if (view === this.group) this.#actorId = personId;
    this.show(view);
    view.scrollToEnd();
    view.focus();
  }

  /** Scroll to a chat and its tab, when there are more than fit side by side. */
  reveal(view) {
    for (const node of [view.node, this.tabs.of(view)]) {
      node.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  #bringToFront(view) {
    if (view === this.#front) return;
    this.#front = view;
    this.#refresh();
  }

  #add(chat) {
    const view = new ChatView(chat, this);
    this.views.set(chat.id, view);
    for (const event of ["pointerdown", "focusin"]) {
      view.node.addEventListener(event, () => this.#bringToFront(view));
    }
    if (chat.private) {
      document.getElementById("private-chats").append(view.node);
    } else {
      this.group = this.#front = view;
      view.node.querySelector("footer").prepend(this.actors.node);
      document.getElementById("chats").prepend(view.node);
    }
    return view;
  }

  #refresh() {
    if (!this.group) return;
    this.#unread.clear(this.#front.chat);
    for (const view of this.views.values()) {
      const selected = view === this.#front;
      const unread = this.#unread.count(view.chat);
      view.node.classList.toggle("front", selected);
      view.refresh(unread);
      this.tabs.update(view, { selected, unread });
    }
    this.actors.update(this.people, this.actor);
    this.#guide.update(this.#online);
  }
}
