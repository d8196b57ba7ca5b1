// A Mini App, open over one person's chat. No message holds it, so it outlives its button.

import { Client } from "./client.js";
import { element } from "./dom.js";
import { words } from "./words.js";

/** @import { Actions } from "./actions.js" */

// As in Telegram's web clients.
const SANDBOX =
  "allow-scripts allow-same-origin allow-popups allow-forms allow-modals " +
  "allow-storage-access-by-user-activation";

export class AppWindow {
  #client;
  #changes;

  /**
   * @param {string} address
   * @param {string} name Whose it is.
   * @param {Actions} actions
   * @param {{ close: () => void, changed: () => void, touched: () => void }} on
   */
  constructor(address, name, actions, on) {
    const title = words.appOf(name);
    const back = roundButton("←", words.back, () => this.#client.pressBack());
    back.hidden = true;
    this.frame = element("iframe", { src: address, title, sandbox: SANDBOX, allow: "clipboard-write" });
    this.node = element(
      "div",
      { class: "app" },
      element("header", {}, back, element("h2", {}, title), roundButton("✕", words.closeApp, on.close)),
      this.frame,
    );
    this.#client = new Client(this.frame, {
      close: on.close,
      showBackButton: (isVisible) => (back.hidden = !isVisible),
      follow: actions.follow,
      allowWriting: actions.allowWriting,
    });
    // Unlike Telegram, we share the app's origin, so the guide can see whose turn it shows.
    this.#changes = new MutationObserver(on.changed);
    this.frame.addEventListener("load", () => {
      const page = this.frame.contentDocument;
      if (!page) return;
      this.#changes.observe(page, { subtree: true, childList: true, attributeFilter: ["disabled"] });
      page.addEventListener("pointerdown", on.touched);
      on.changed();
    });
  }

  /** @param {string} selector */
  shows(selector) {
    return Boolean(this.frame.contentDocument?.querySelector(selector));
  }

  remove() {
    this.#client.stop();
    this.#changes.disconnect();
    this.node.remove();
  }
}

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => void} click
 */
function roundButton(sign, label, click) {
  return element("button", { type: "button", class: "round", "aria-label": label, click }, sign);
}
