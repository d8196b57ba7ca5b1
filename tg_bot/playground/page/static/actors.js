// The choice of who is acting in the group.

import { colourOf, element, initial } from "./dom.js";
import { words } from "./words.js";

export class Actors {
  #choose;
  #radios = new Map();
  #row = element("div");
  node = element(
    "div",
    { class: "actors", role: "radiogroup", "aria-label": words.actingAs },
    element("p", { "aria-hidden": true }, words.actingAs),
    this.#row,
  );

  constructor(choose) {
    this.#choose = choose;
  }

  update(people, actor) {
    for (const person of people) {
      const radio = this.of(person) ?? this.#add(person);
      radio.checked = person.id === actor.id;
    }
  }

  of(person) {
    return this.#radios.get(person.id);
  }

  #add({ id, title }) {
    const change = () => this.#choose(id);
    const radio = element("input", { type: "radio", name: "actor", "aria-label": title, change });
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
