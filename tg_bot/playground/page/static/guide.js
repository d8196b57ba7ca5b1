// The line that says what to do next, and the glow on the thing to tap.

import { part, setText } from "./dom.js";
import { nextStep } from "./steps.js";
import { words } from "./words.js";

/**
 * @import { Workspace } from "./workspace.js"
 * @import { Step } from "./steps.js"
 */

export class Guide {
  #workspace;
  /** @type {Step} */
  #step = { text: "" };
  #bar = part(document, "#guide", HTMLElement);
  #text = part(document, "#guide-text", HTMLElement);
  #button = part(document, "#guide-show", HTMLElement);

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#button.addEventListener("click", () => this.#show());
  }

  /** @param {boolean} online */
  update(online) {
    const before = this.#step;
    this.#step = online ? nextStep(this.#workspace) : { text: words.offline };
    const { text, view, targets = [] } = this.#step;
    setText(this.#text, text);
    this.#bar.classList.toggle("offline", !online);
    this.#button.hidden = !view;

    /** @type {Element[]} */
    const marked = view ? [view.node, this.#workspace.tabs.of(view), ...targets] : [];
    for (const node of document.querySelectorAll("[data-next]")) {
      if (!marked.includes(node)) node.removeAttribute("data-next");
    }
    for (const node of marked) node.setAttribute("data-next", "");
    const isMidTap = document.querySelector("#chats:active"); // which would land elsewhere
    if (view && view !== before.view && !isMidTap) this.#workspace.reveal(view);
  }

  #show() {
    const { view, targets } = this.#step;
    if (view) this.#workspace.show(view);
    targets?.[0].focus();
  }
}
