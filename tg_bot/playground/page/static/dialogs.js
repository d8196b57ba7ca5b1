// The pop-ups: a tap's alert, an enlarged picture, and the form for a new person.

import { element } from "./dom.js";
import { post } from "./server.js";
import { language, words } from "./words.js";

const LANGUAGES = ["en", "ru", "uk", "es", "pt-br", "de", "fr", "ar", "ja"];
const FIRST_PEOPLE = 3;

export function showAlert(name, text, afterwards) {
  const dialog = document.getElementById("alert");
  dialog.querySelector("h2").textContent = words.onlyFor(name);
  dialog.querySelector("p").textContent = text;
  dialog.onclose = afterwards;
  if (!dialog.open) dialog.showModal();
}

/** The enlarged picture follows the small one, since the board is edited in place. */
export function showPicture(small) {
  const dialog = document.getElementById("viewer");
  const follow = () => (dialog.querySelector("img").src = small.src);
  follow();
  small.addEventListener("load", follow);
  dialog.onclose = () => small.removeEventListener("load", follow);
  dialog.onclick = () => dialog.close();
  dialog.showModal();
}

export function askForPerson(stage) {
  const dialog = document.getElementById("new-person");
  const form = dialog.querySelector("form");
  const error = form.querySelector(".error");
  const fields = form.elements;
  const count = stage.people.length;

  fields.language.replaceChildren(...LANGUAGES.map(languageOption));
  fields.language.value = language;
  fields.first_name.value = words.suggestedNames[count - FIRST_PEOPLE] ?? "";
  fields.last_name.value = "";
  error.textContent = count < stage.maxPeople ? "" : words.full(stage.maxPeople);
  const submit = form.querySelector(".main");
  submit.disabled = count >= stage.maxPeople;

  fields.cancel.onclick = () => dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      const { person } = await post("people", Object.fromEntries(new FormData(form)));
      dialog.close();
      stage.actAs(person);
      stage.show(stage.group);
    } catch (refusal) {
      error.textContent = refusal.message;
      submit.disabled = false;
    }
  };
  dialog.showModal();
  fields.first_name.select();
}

function languageOption(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  return element("option", { value: code }, name);
}
