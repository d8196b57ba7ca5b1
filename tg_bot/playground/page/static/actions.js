// What can be done in a chat, in the name of whoever is acting there.

import { showAlert } from "./dialogs.js";
import { post } from "./server.js";
import { language, words } from "./words.js";

export function actionsIn(view, stage) {
  /** Post, go to the chat that the answer names, and return the answer: null if it failed. */
  async function attempt(route, body) {
    const person = view.person.id;
    stage.attention.note(view, body);
    try {
      const answer = await post(route, { person, ...body });
      if (answer.show) stage.arrive(answer.show, person);
      return answer;
    } catch (error) {
      view.toast(error.message);
      return null;
    }
  }

  function say(text) {
    view.scrollToEnd();
    return attempt("say", { chat: view.chat.id, text });
  }

  function command(text) {
    const namesTheBot = view.chat.private || text.includes("@");
    return say(namesTheBot ? text : `${text}@${stage.botUsername}`);
  }

  async function tap(message, data) {
    const name = view.person.title;
    const answer = await attempt("tap", { chat: view.chat.id, message, data });
    if (!answer) return;
    if (!answer.answered) view.toast(words.noAnswer);
    else if (answer.text && answer.alert) showAlert(name, answer.text, () => view.keepFocus());
    else if (answer.text) (stage.views.get(answer.show) ?? view).toast(answer.text);
  }

  async function follow(url) {
    const leadsToTheWeb = /^https?:\/\/(?!t\.me\/)/i.test(url);
    if (leadsToTheWeb) window.open(url, "_blank", "noopener,noreferrer");
    else await attempt("follow", { url });
  }

  function readerLanguage() {
    return view.chat.language ?? language;
  }

  return { say, command, tap, follow, toast: (text) => view.toast(text), language: readerLanguage };
}
