// The choice of who is acting in a group.

import { colourOf, element, initial } from "./dom.js";
import { words } from "./words.js";

/** @import { Chat } from "./shapes.js" */

export class Actors {
  #name;
  #choose;
  /** @type {Map<number, HTMLInputElement>} */
  #radios = new Map();
  #row = element("div");
  node = element(
    "div",
    { class: "actors", role: "radiogroup", "aria-label": words.actingAs },
    element("p", { "aria-hidden": true }, words.actingAs),
    this.#row,
  );

  /**
   * @param {string} name Tells its radio buttons from another group's.
   * @param {(personId: number) => void} choose
   */
  constructor(name, choose) {
    this.#name = name;
    this.#choose = choose;
  }

  /**
   * @param {Chat[]} people
   * @param {Chat} actor
   */
  update(people, actor) {
    for (const person of people) this.of(person).checked = person.id === actor.id;
  }

  /** @param {Chat} person */
  of(person) {
    return this.#radios.get(person.id) ?? this.#add(person);
  }

  /** @param {Chat} person */
  remove({ id }) {
    this.#radios.get(id)?.closest("label")?.remove();
    this.#radios.delete(id);
  }

  /** @param {Chat} person */
  #add({ id, title }) {
    const change = () => this.#choose(id);
    const radio = element("input", { type: "radio", name: this.#name, "aria-label": title, change });
    this.#radios.set(id, radio);
    this.#row.append(
      element(
        "label",
        { class: colourOf(id) },
        radio,
        element("span", { class: "avatar", "aria-hidden": true }, initial(title)),
        element("bdi", { class: "name" }, title),
      ),
    );
    return radio;
  }
}
