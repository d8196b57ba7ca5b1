// What can be done in a chat, in the name of whoever is acting there.

import { clientTheme } from "./client.js";
import { chosenKind } from "./clients.js";
import { showAlert } from "./dialogs.js";
import { post } from "./server.js";
import { language, words } from "./words.js";

/**
 * @import { ChatView } from "./chat.js"
 * @import { Workspace } from "./workspace.js"
 */

/** @typedef {ReturnType<typeof actionsIn>} Actions */

/**
 * @param {ChatView} view
 * @param {Workspace} workspace
 */
export function actionsIn(view, workspace) {
  /**
   * Post, go to the chat that the answer names, and return the answer: null if it failed.
   * @param {string} route
   * @param {{ chat?: number, message?: number, data?: string, url?: string, text?: string, result?: string }} body
   */
  async function attempt(route, body) {
    const person = view.person.id;
    workspace.attention.note(view, body);
    try {
      const answer = await post(route, { person, ...body });
      const launch = answer.launch ? { address: answer.launch, source: body.url, isLink: route === "follow" } : null;
      if (answer.show) workspace.arrive(answer.show, person, launch);
      return answer;
    } catch (error) {
      view.toast(/** @type {Error} */ (error).message);
      return null;
    }
  }

  /** @param {string} text */
  function say(text) {
    view.scrollToEnd();
    return attempt("say", { chat: view.chat.id, text });
  }

  /** @param {string} text */
  function command(text) {
    const namesTheBot = view.chat.private || text.includes("@");
    return say(namesTheBot ? text : `${text}@${workspace.botUsername}`);
  }

  /**
   * @param {number} message
   * @param {string} data
   */
  async function tap(message, data) {
    const name = view.person.title;
    const answer = await attempt("tap", { chat: view.chat.id, message, data });
    if (!answer) return;
    if (answer.follow) await follow(answer.follow);
    else if (!answer.answered) view.toast(words.noAnswer);
    else if (answer.text && answer.alert) showAlert(name, answer.text, () => view.keepFocus());
    else if (answer.text) (workspace.views.get(answer.show ?? view.chat.id) ?? view).toast(answer.text);
  }

  /** @param {string} text What follows the bot's name. */
  async function inlineResults(text) {
    return (await attempt("query", { chat: view.chat.id, text }))?.results ?? [];
  }

  /** @param {string} result */
  function sendResult(result) {
    view.scrollToEnd();
    return attempt("pick", { result });
  }

  /** @param {string} query Where an app asks which chat, the answer is the one without the bot. */
  function pickChat(query) {
    const { elsewhere } = workspace;
    workspace.arrive(elsewhere.chat.id, view.person.id, null);
    return elsewhere.composer.askBot(query);
  }

  /** @param {string} url */
  async function follow(url) {
    const leadsToTheWeb = /^https?:\/\/(?!t\.me\/)/i.test(url);
    if (leadsToTheWeb) window.open(url, "_blank", "noopener,noreferrer");
    else await attempt("follow", opening(url));
  }

  /** @param {string} url */
  function launch(url) {
    return attempt("launch", opening(url));
  }

  async function allowWriting() {
    return confirm(words.mayItWrite(view.person.title)) && Boolean(await attempt("allow", {}));
  }

  const inline = { botName: `@${workspace.botUsername}`, inlineResults, sendResult, pickChat };
  const toast = view.toast.bind(view);
  const readerLanguage = () => view.chat.language ?? language;
  return { say, command, tap, follow, launch, allowWriting, toast, language: readerLanguage, ...inline };
}

/** @param {string} url */
function opening(url) {
  const { platform, isStale } = chosenKind();
  return { url, theme: clientTheme(), platform, stale: isStale };
}
