// The text box under a chat, with the bot's command menu and its inline results.

import { element, part } from "./dom.js";
import { words } from "./words.js";

/**
 * @import { Actions } from "./actions.js"
 * @import { Command } from "./shapes.js"
 */

export class Composer {
  #actions;
  /** @type {Command[]} */
  #commands = [];
  #input;
  #menu;
  #menuButton;

  /**
   * @param {HTMLElement} form
   * @param {Actions} actions
   */
  constructor(form, actions) {
    this.#actions = actions;
    this.#input = part(form, "input", HTMLInputElement);
    this.#menu = part(form, ".menu", HTMLElement);
    this.#menuButton = part(form, ".menu-button", HTMLElement);

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    form.addEventListener("keydown", (event) => this.#steer(event));
    form.addEventListener("focusout", (event) => {
      if (!form.contains(/** @type {Node | null} */ (event.relatedTarget))) this.#close();
    });
    // Safari gives a clicked button no focus, which would close the menu under the pointer.
    this.#menu.addEventListener("mousedown", (event) => event.preventDefault());
    this.#input.addEventListener("input", () => this.#suggest());
    this.#menuButton.addEventListener("click", () => this.#toggle());
    part(form, ".inline-button", HTMLElement).addEventListener("click", () => this.askBot(""));
  }

  /** @param {string} query */
  askBot(query) {
    this.#input.value = `${this.#actions.botName} ${query}`;
    this.#input.focus();
    return this.#suggest();
  }

  /**
   * @param {Command[]} commands
   * @param {string} placeholder
   */
  update(commands, placeholder) {
    this.#commands = commands;
    this.#input.placeholder = placeholder;
  }

  async #send() {
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    this.#close();
    if (!(await this.#actions.say(text))) this.#input.value ||= text;
  }

  #toggle() {
    if (!this.#menu.hidden) return this.#close();
    if (!this.#commands.length) return this.#actions.toast(words.noCommands);
    this.#open(this.#commands);
    this.#menu.querySelector("button")?.focus();
  }

  async #suggest() {
    const typed = this.#input.value;
    const opening = `${this.#actions.botName} `;
    if (typed.startsWith(opening)) {
      const results = await this.#actions.inlineResults(typed.slice(opening.length));
      if (this.#input.value !== typed) return;
      return this.#show(results.map(({ id, title, description }) => item(title, description, () => this.#pick(id))));
    }
    const matches = this.#commands.filter(({ command }) => `/${command}`.startsWith(typed.toLowerCase()));
    this.#open(typed ? matches : []);
  }

  /** @param {Command[]} commands */
  #open(commands) {
    this.#show(commands.map(({ command, description }) => item(`/${command}`, description, () => this.#choose(command))));
  }

  /** @param {HTMLElement[]} items */
  #show(items) {
    if (!items.length) return this.#close();
    this.#menu.replaceChildren(...items);
    this.#menu.hidden = false;
    this.#menuButton.setAttribute("aria-expanded", "true");
  }

  /** @param {string} result */
  #pick(result) {
    this.#input.value = "";
    this.#close();
    this.#actions.sendResult(result);
  }

  #close() {
    if (this.#menu.contains(document.activeElement)) (this.#menuButton.hidden ? this.#input : this.#menuButton).focus();
    this.#menu.hidden = true;
    this.#menuButton.setAttribute("aria-expanded", "false");
  }

  /** @param {string} command */
  #choose(command) {
    if (this.#input.value.startsWith("/")) this.#input.value = "";
    this.#close();
    this.#actions.command(`/${command}`);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    if (this.#menu.hidden) return;
    if (event.key === "Escape") return this.#close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const items = [...this.#menu.querySelectorAll("button")];
    const at = items.findIndex((item) => item === document.activeElement);
    items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length)?.focus();
  }
}

/**
 * @param {string} name
 * @param {string} meaning
 * @param {() => void} click
 */
function item(name, meaning, click) {
  const attributes = { type: "button", role: "menuitem", tabindex: -1, click };
  return element("button", attributes, element("b", {}, name), " ", element("span", {}, meaning));
}
