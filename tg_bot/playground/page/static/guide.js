// The line that says what to do next, and the glow on the thing to tap.

import { setText } from "./dom.js";
import { nextStep } from "./steps.js";
import { words } from "./words.js";

export class Guide {
  #stage;
  #step = {};
  #bar = document.getElementById("guide");
  #text = document.getElementById("guide-text");
  #button = document.getElementById("guide-show");

  constructor(stage) {
    this.#stage = stage;
    this.#button.addEventListener("click", () => this.#show());
  }

  update(online) {
    const before = this.#step;
    this.#step = online ? nextStep(this.#stage) : { text: words.offline };
    const { text, view, targets = [] } = this.#step;
    setText(this.#text, text);
    this.#bar.classList.toggle("offline", !online);
    this.#button.hidden = !view;

    const marked = view ? [view.node, this.#stage.tabs.of(view), ...targets] : [];
    for (const node of document.querySelectorAll("[data-next]")) {
      if (!marked.includes(node)) delete node.dataset.next;
    }
    for (const node of marked) node.dataset.next = "";
    if (view && view !== before.view) this.#stage.reveal(view);
  }

  #show() {
    const { view, targets } = this.#step;
    this.#stage.show(view);
    targets[0].focus();
  }
}
