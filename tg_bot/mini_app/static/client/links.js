// Leaving the page: only the client can open a link, or a chat picker.
import { tell } from "./bridge.js";

const canPickAChat = new URLSearchParams(location.hash.slice(1)).has("tgWebAppBotInline");

/**
 * @param {string} link
 * @param {string | null} query Does the same as a message, in the chat that the reader picks.
 */
export function openLink(link, query) {
  const { host, origin } = new URL(link);
  if (query && canPickAChat) tell("web_app_switch_inline_query", { query, chat_types: ["users", "groups"] });
  else if (host === "t.me") tell("web_app_open_tg_link", { path_full: link.slice(origin.length) });
  else tell("web_app_open_link", { url: link });
}
