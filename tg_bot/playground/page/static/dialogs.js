// The pop-ups: a tap's alert, an enlarged picture, and the form for a new person.

import { element, part } from "./dom.js";
import { post } from "./server.js";
import { language, words } from "./words.js";

/** @import { Workspace } from "./workspace.js" */

const LANGUAGES = ["en", "ru", "uk", "es", "pt-br", "de", "fr", "ar", "ja"];
const FIRST_PEOPLE = 3;

/**
 * @param {string} name
 * @param {string} text
 * @param {() => void} afterwards
 */
export function showAlert(name, text, afterwards) {
  const dialog = part(document, "#alert", HTMLDialogElement);
  part(dialog, "h2", HTMLElement).textContent = words.onlyFor(name);
  part(dialog, "p", HTMLElement).textContent = text;
  dialog.onclose = afterwards;
  if (!dialog.open) dialog.showModal();
}

/**
 * The enlarged picture follows the small one, since the board is edited in place.
 * @param {HTMLImageElement} small
 */
export function showPicture(small) {
  const dialog = part(document, "#viewer", HTMLDialogElement);
  const follow = () => (part(dialog, "img", HTMLImageElement).src = small.src);
  follow();
  small.addEventListener("load", follow);
  dialog.onclose = () => small.removeEventListener("load", follow);
  dialog.onclick = () => dialog.close();
  dialog.showModal();
}

/** @param {Workspace} workspace */
export function askForPerson(workspace) {
  const dialog = part(document, "#new-person", HTMLDialogElement);
  const form = part(dialog, "form", HTMLFormElement);
  const languages = part(form, "select", HTMLSelectElement);
  const firstName = part(form, "[name=first_name]", HTMLInputElement);
  const count = workspace.ownPeople.length;

  languages.replaceChildren(...LANGUAGES.map(languageOption));
  languages.value = language;
  firstName.value = words.suggestedNames[count - FIRST_PEOPLE] ?? "";
  part(form, "[name=last_name]", HTMLInputElement).value = "";
  showForm(dialog, async () => {
    const { person } = await post("people", Object.fromEntries(new FormData(form)));
    workspace.actAs(person);
    workspace.show(workspace.group);
  }, count < workspace.maxPeople ? "" : words.full(workspace.maxPeople));
  firstName.select();
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => Promise<void>} send The dialog stays open with its error.
 * @param {string} obstacle Why it cannot be sent at all.
 */
export function showForm(dialog, send, obstacle = "") {
  const error = part(dialog, ".error", HTMLElement);
  const submit = part(dialog, ".main", HTMLButtonElement);
  error.textContent = obstacle;
  submit.disabled = Boolean(obstacle);
  part(dialog, "[name=cancel]", HTMLElement).onclick = () => dialog.close();
  part(dialog, "form", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await send().then(() => dialog.close(), (refusal) => (error.textContent = refusal.message));
    submit.disabled = false;
  };
  dialog.showModal();
}

/** @param {string} code */
function languageOption(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return element("option", { value: code }, name);
}
