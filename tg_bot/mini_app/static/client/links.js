// Leaving the page: only the client can open a link.
import { tell } from "./bridge.js";

/** @param {string} link */
export function openLink(link) {
  const { host, origin } = new URL(link);
  if (host === "t.me") tell("web_app_open_tg_link", { path_full: link.slice(origin.length) });
  else tell("web_app_open_link", { url: link });
}
