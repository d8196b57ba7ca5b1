// Talking to the playground's server.

import { words } from "./words.js";

/** @import { Answer, Chat, Playground } from "./shapes.js" */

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

/** @param {{ hello: (playground: Playground) => void, chats: (chats: Chat[]) => void, lost: () => void }} handlers */
export function listen(handlers) {
  const source = new EventSource("events");
  source.addEventListener("hello", (event) => handlers.hello(JSON.parse(event.data)));
  source.addEventListener("chats", (event) => handlers.chats(JSON.parse(event.data)));
  source.addEventListener("error", () => {
    handlers.lost();
    // A browser retries a dropped stream by itself, but gives up on a refused one.
    if (source.readyState === EventSource.CLOSED) setTimeout(listen, RECONNECT_MS, handlers);
  });
}
