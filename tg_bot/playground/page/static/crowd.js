// The crowd's button and its pop-up: add people who play by themselves, and look into a chat.

import { showForm } from "./dialogs.js";
import { colourOf, element, initial, part, setText } from "./dom.js";
import { post } from "./server.js";
import { words } from "./words.js";

/**
 * @import { Member } from "./shapes.js"
 * @import { Workspace } from "./workspace.js"
 */

const SUGGESTED_IN_ALL = 15;

export class Crowd {
  /** @type {Member[]} */
  members = [];
  #workspace;
  #button = part(document, "#open-crowd", HTMLElement);
  #dialog = part(document, "#crowd", HTMLDialogElement);
  #count = part(this.#dialog, "[name=count]", HTMLInputElement);
  #forEveryone = part(this.#dialog, "[name=for_everyone]", HTMLInputElement);
  #submit = part(this.#dialog, ".main", HTMLButtonElement);

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#button.addEventListener("click", () => this.#open());
    this.#count.addEventListener("input", () => this.#labelSubmit());
  }

  /** @param {Member[]} members */
  update(members) {
    this.members = members;
    const title = members.length ? words.crowdOf(members.length) : words.addCrowd;
    this.#button.setAttribute("aria-label", title);
    setText(part(this.#button, ".wide-only", HTMLElement), title);
    setText(part(this.#dialog, "h2", HTMLElement), title);
  }

  #open() {
    const { maxCrowd, headcount, ownPeople } = this.#workspace;
    const room = maxCrowd - this.members.length;
    this.#count.max = String(room);
    this.#count.valueAsNumber = Math.max(0, SUGGESTED_IN_ALL - headcount);
    this.#forEveryone.checked = ownPeople.every(({ selfPlaying }) => selfPlaying);
    setText(part(this.#dialog, ".how-many", HTMLElement), words.howMany(room));
    part(this.#dialog, "label:has(.how-many)", HTMLElement).hidden = !room;
    part(this.#dialog, "fieldset", HTMLElement).hidden = !this.members.length;
    const sorted = this.members.toSorted((a, b) => a.title.localeCompare(b.title));
    const names = sorted.map((member) => this.#drawMember(member));
    part(this.#dialog, ".members", HTMLElement).replaceChildren(...names);
    this.#labelSubmit();
    showForm(this.#dialog, async () => {
      await post("crowd", { count: this.#count.valueAsNumber, for_everyone: this.#forEveryone.checked });
      this.#workspace.show(this.#workspace.group);
    });
  }

  #labelSubmit() {
    setText(this.#submit, this.#count.valueAsNumber ? words.add : words.ok);
  }

  /** @param {Member} member */
  #drawMember({ id, title }) {
    const isShown = this.#workspace.views.has(id);
    const click = () => {
      this.#dialog.close();
      this.#workspace.lookInto(isShown ? undefined : id);
    };
    return element(
      "button",
      { type: "button", class: colourOf(id), "aria-pressed": isShown, click },
      element("span", { class: "avatar", "aria-hidden": true }, initial(title)),
      element("bdi", { class: "name" }, title),
    );
  }
}
