// Asks the client whether the bot may write to the reader.
import { hear, tell } from "./bridge.js";

/** The press that tells the bot so. A button with it asks the client first. */
export const ALLOW = "allow::0:0:";

/** @param {() => void} onAllowed */
export function askForWriteAccess(onAllowed) {
  hear("write_access_requested", ({ status }) => status === "allowed" && onAllowed());
  tell("web_app_request_write_access");
}
