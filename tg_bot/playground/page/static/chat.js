// One chat's pane: its heading, its messages and its text box.

import { actionsIn } from "./actions.js";
import { AppWindow } from "./app_window.js";
import { Composer } from "./composer.js";
import { colourOf, initial, element, part, setText } from "./dom.js";
import { MessageView } from "./message.js";
import { translate, words } from "./words.js";

/**
 * @import { Chat, Launch, Message } from "./shapes.js"
 * @import { Workspace } from "./workspace.js"
 */

const TOAST_MS = 4500;

export class ChatView {
  /** @type {Map<number, MessageView>} */
  messages = new Map();
  /** @type {AppWindow | null} */
  app = null;
  #workspace;
  #actions;
  #toastTimer = 0;

  /**
   * @param {Chat} chat
   * @param {Workspace} workspace
   */
  constructor(chat, workspace) {
    this.chat = chat;
    this.#workspace = workspace;
    this.#actions = actionsIn(this, workspace);
    const template = part(document, "#chat-template", HTMLTemplateElement);
    this.node = part(document.importNode(template.content, true), ".chat", HTMLElement);
    this.node.id = `chat${chat.id}`;
    this.node.dataset.kind = chat.private ? "private" : "group";
    if (chat.private) this.node.classList.add(colourOf(chat.id));
    translate(this.node);
    this.#part(chat.lacksBot ? ".menu-button" : ".inline-button").hidden = true;
    this.composer = new Composer(this.#part(".composer"), this.#actions);
    this.#part(".start").addEventListener("click", () => this.#actions.say("/start"));
  }

  /** The private chat of whoever acts here. Its id and title are that person's id and name. */
  get person() {
    return this.chat.private ? this.chat : this.#workspace.actor;
  }

  get appInFront() {
    return this.app?.isMinimised ? null : this.app;
  }

  get symbol() {
    return initial(this.chat.title);
  }

  /** @param {Chat} chat */
  update(chat) {
    const hadFocus = this.node.contains(document.activeElement);
    const justOpened = chat.opened && document.activeElement === this.#part(".start");
    this.chat = chat;
    this.node.setAttribute("aria-label", chat.title);
    setText(this.#part("h2"), chat.title);
    setText(this.#part(".avatar"), this.symbol);
    setText(this.#part(".welcome p"), chat.description ?? "");
    this.#part(".welcome").hidden = this.#part(".start").hidden = chat.opened;
    this.#part(".composer").hidden = !chat.opened;
    this.#drawMessages(chat.messages);
    if (justOpened) this.focus();
    else if (hadFocus) this.keepFocus();
  }

  /**
   * Draw what depends on the other chats too.
   * @param {number} unread
   */
  refresh(unread) {
    const { chat, person } = this;
    const ofPerson = chat.selfPlaying ? words.selfPlaying : words.privateSubtitle(chat.language ?? "");
    const ofGroup = chat.lacksBot ? words.lacksBot : words.groupSubtitle(this.#workspace.headcount);
    const subtitle = chat.private ? ofPerson : ofGroup;
    setText(this.#part(".heading p"), subtitle);
    setText(this.#part(".badge"), String(unread));
    this.#part(".badge").hidden = !unread;
    this.composer.update(chat.menus[person.id] ?? [], words.writeAs(person.title));
  }

  /** @param {string} text */
  toast(text) {
    const toast = this.#part(".toast");
    toast.replaceChildren(element("p", {}, text));
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  }

  /** @param {Launch} launch */
  openApp(launch) {
    if (this.app?.isRaisedBy(launch)) return this.app.setMinimised(false);
    this.app?.remove();
    this.app = new AppWindow(launch, this.chat.title, this.#actions, {
      close: () => this.closeApp(),
      covers: (isCovered) => {
        this.#cover(isCovered);
        this.focus();
      },
      changed: () => this.#workspace.refreshGuide(),
      touched: () => this.#workspace.bringToFront(this),
    });
    this.app.attach(this.node);
    this.#cover(true);
  }

  closeApp() {
    this.app?.remove();
    this.app = null;
    this.#cover(false);
    this.keepFocus();
  }

  /** @param {boolean} isCovered */
  #cover(isCovered) {
    for (const name of ["header", ".scroller", "footer"]) this.#part(name).inert = isCovered;
    this.#workspace.refreshGuide();
  }

  focus() {
    (this.appInFront?.frame ?? this.#part(".scroller")).focus({ preventScroll: true });
  }

  /** Take the focus if the element that had it has gone. */
  keepFocus() {
    if (document.activeElement === document.body) this.focus();
  }

  scrollToEnd() {
    this.#part(".scroller").scrollTop = 0; // it is laid out from the bottom
  }

  /** @param {Message[]} messages */
  #drawMessages(messages) {
    const live = new Set(messages.map((message) => message.id));
    for (const [id, view] of this.messages) {
      if (live.has(id)) continue;
      view.node.remove();
      this.messages.delete(id);
    }
    const list = this.#part(".messages");
    let next = null;
    for (const message of messages.toReversed()) {
      const view = this.messages.get(message.id) ?? new MessageView(message, this.#actions);
      view.update(message);
      if (!this.messages.has(message.id)) list.insertBefore(view.node, next);
      this.messages.set(message.id, view);
      next = view.node;
    }
  }

  /** @param {string} selector */
  #part(selector) {
    return part(this.node, selector, HTMLElement);
  }
}
