// The row of tabs, one for each chat, with its count of unread messages.

import { colourOf, element, part, setText } from "./dom.js";
import { words } from "./words.js";

/** @import { ChatView } from "./chat.js" */

export class Tabs {
  #list = part(document, "#tabs", HTMLElement);
  /** @type {Map<ChatView, HTMLButtonElement>} */
  #tabs = new Map();
  #choose;

  /** @param {(view: ChatView) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    this.#list.addEventListener("keydown", (event) => this.#steer(event));
  }

  /**
   * @param {ChatView} view
   * @param {{ selected: boolean, unread: number }} state
   */
  update(view, { selected, unread }) {
    const tab = this.of(view);
    const [avatar, name, badge] = tab.children;
    setText(avatar, view.symbol);
    setText(name, view.chat.title);
    setText(badge, String(unread));
    badge.toggleAttribute("hidden", !unread);
    tab.tabIndex = selected ? 0 : -1;
    tab.setAttribute("aria-label", view.chat.title);
    tab.setAttribute("aria-selected", String(selected));
    tab.setAttribute("aria-description", unread ? words.unread(unread) : "");
  }

  /** @param {ChatView} view */
  of(view) {
    return this.#tabs.get(view) ?? this.#add(view);
  }

  /** @param {ChatView} view */
  remove(view) {
    this.#tabs.get(view)?.remove();
    this.#tabs.delete(view);
  }

  /** @param {ChatView} view */
  #add(view) {
    const tab = element(
      "button",
      {
        type: "button",
        role: "tab",
        class: view.chat.private ? colourOf(view.chat.id) : undefined,
        "aria-controls": view.node.id,
        click: () => this.#choose(view),
      },
      element("span", { class: "avatar" }),
      element("bdi", { class: "name" }),
      element("span", { class: "badge" }),
    );
    this.#tabs.set(view, tab);
    this.#list.append(tab);
    return tab;
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const tabs = [...this.#tabs.values()];
    const at = tabs.findIndex((tab) => tab === document.activeElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = tabs.at(to % tabs.length);
    tab?.focus();
    tab?.click();
  }
}
