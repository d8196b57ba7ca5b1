// Talking to the playground's server.

import { words } from "./words.js";

/** @import { Answer, Chat, Member, Playground } from "./shapes.js" */

const RECONNECT_MS = 1000;

/**
 * Post an action and return its answer, or throw an error that is fit to show.
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Answer>}
 */
export async function post(route, body) {
  const response = await fetch(route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error(words.unreachable);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @typedef {object} Handlers
 * @property {(playground: Playground) => void} hello
 * @property {(members: Member[]) => void} crowd
 * @property {(chats: Chat[]) => void} chats
 * @property {() => void} lost
 */

/** @type {EventSource | undefined} */
let source;
let retry = 0;

/**
 * In place of the last stream.
 * @param {Handlers} handlers
 * @param {number} [member] The one of the crowd whose chat is wanted too.
 */
export function listen(handlers, member) {
  source?.close();
  clearTimeout(retry);
  source = new EventSource(member ? `events?look=${member}` : "events");
  for (const name of /** @type {const} */ (["hello", "crowd", "chats"])) {
    source.addEventListener(name, (event) => handlers[name](JSON.parse(event.data)));
  }
  source.addEventListener("error", () => {
    handlers.lost();
    // A browser retries a dropped stream by itself, but gives up on a refused one.
    if (source?.readyState !== EventSource.CLOSED) return;
    retry = setTimeout(() => listen(handlers, member), RECONNECT_MS);
  });
}
