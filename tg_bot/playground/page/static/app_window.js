// A Mini App, open over one person's chat. No message holds it, so it outlives its button.

import { Client } from "./client.js";
import { chosenKind, denyContainerQueries } from "./clients.js";
import { element } from "./dom.js";
import { words } from "./words.js";

/**
 * @import { Actions } from "./actions.js"
 * @import { Launch } from "./shapes.js"
 */

// As in Telegram's web clients.
const SANDBOX =
  "allow-scripts allow-same-origin allow-popups allow-forms allow-modals " +
  "allow-storage-access-by-user-activation";

export class AppWindow {
  isMinimised = false;
  #kind = chosenKind();
  #launch;
  #covers;
  #minimiser;
  #client;
  #changes;

  /**
   * @param {Launch} launch
   * @param {string} name Whose it is.
   * @param {Actions} actions
   * @param {{ close: () => void, covers: (isCovered: boolean) => void, changed: () => void, touched: () => void }} on
   */
  constructor(launch, name, actions, on) {
    this.#launch = launch;
    this.#covers = on.covers;
    const title = words.appOf(name);
    const back = roundButton("←", words.back, () => this.#client.pressBack());
    back.hidden = true;
    const reload = roundButton("⟳", words.reloadApp, () => this.frame.contentWindow?.location.reload());
    reload.hidden = !this.#kind.reloads;
    this.#minimiser = roundButton("–", words.minimiseApp, () => this.setMinimised(!this.isMinimised));
    const close = roundButton("✕", words.closeApp, on.close);
    this.frame = element("iframe", { src: launch.address, title, sandbox: SANDBOX, allow: "clipboard-write" });
    this.node = element(
      "div",
      { class: "app" },
      element("header", {}, back, element("h2", {}, title), reload, this.#minimiser, close),
      this.frame,
    );
    this.#client = new Client(this.frame, this.#kind, {
      close: on.close,
      showBackButton: (isVisible) => (back.hidden = !isVisible),
      ...actions,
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

  /** @param {HTMLElement} chat */
  attach(chat) {
    chat.append(this.node);
    if (this.#kind.lacksContainerQueries) denyContainerQueries(this.frame);
  }

  /** @param {Launch} launch If so, the page stays as it is, and is told nothing of the launch. */
  isRaisedBy({ source, isLink }) {
    if (this.#kind !== chosenKind()) return false;
    return source === this.#launch.source || (Boolean(this.#kind.hasOneWindow) && !isLink);
  }

  /** @param {boolean} isMinimised */
  setMinimised(isMinimised) {
    this.isMinimised = isMinimised;
    this.node.classList.toggle("minimised", isMinimised);
    this.#minimiser.textContent = isMinimised ? "▢" : "–";
    this.#minimiser.ariaLabel = isMinimised ? words.restoreApp : words.minimiseApp;
    this.#covers(!isMinimised);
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
