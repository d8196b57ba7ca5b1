// What only the client can do: vibrate, open a link or a chat picker, and let the bot write.

import { hear, tell } from "./bridge.js";
import { isVisible } from "./visibility.js";

const HAPTICS = {
  pick: { type: "selection_change" },
  play: { type: "impact", impact_style: "medium" },
  hit: { type: "impact", impact_style: "heavy" },
  turn: { type: "notification", notification_type: "warning" },
  win: { type: "notification", notification_type: "success" },
  refusal: { type: "notification", notification_type: "error" },
};

/** @param {keyof typeof HAPTICS} kind */
export function vibrate(kind) {
  if (isVisible()) tell("web_app_trigger_haptic_feedback", HAPTICS[kind]);
}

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

/** The press that tells the bot so. A button with it asks the client first. */
export const ALLOW = "allow::0:0:";

/** @param {() => void} onAllowed */
export function askForWriteAccess(onAllowed) {
  hear("write_access_requested", ({ status }) => status === "allowed" && onAllowed());
  tell("web_app_request_write_access");
}
