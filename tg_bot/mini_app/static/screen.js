// Puts the app on screen: first the document, and only then whatever moves, vibrates or speaks.

/** @import { App } from "./app.js" */
/** @import { GameEvent } from "./frames.js" */

import { announce } from "./announcements.js";
import { tell } from "./client/bridge.js";
import { find, patch } from "./dom.js";
import { animate } from "./effects/events.js";
import { measureHand } from "./effects/overlay.js";
import { keepingFocus } from "./focus.js";
import { holdingNewButtons } from "./taps.js";
import { page } from "./views/page.js";

let announcedStatus = "";
let hasBackButton = false;
/** @type {string | undefined} With large text, its targets may lie out of sight. */
let shownPick;

/**
 * @param {App} app
 * @param {GameEvent[]} events What has led to this state.
 */
export function show(app, events) {
  const hand = events.length ? measureHand() : new Map();
  const redraw = () => {
    patch(/** @type {HTMLElement} */ (find("#app")), page(app));
    const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
    if (!app.sheet) dialog.close();
    else if (!dialog.open) dialog.showModal();
  };
  keepingFocus(() => holdingNewButtons(redraw, () => app.draw()));
  if (hasNoSize(find("[data-card]")) && !hasNoSize(document.body)) {
    throw new Error("The cards are not laid out."); // before their turn is confirmed
  }
  const picked = app.turn.picked?.key;
  if (picked !== shownPick) find("[data-target]")?.scrollIntoView({ block: "nearest" });
  shownPick = picked;

  const { canGoBack } = app;
  if (canGoBack !== hasBackButton) tell("web_app_setup_back_button", { is_visible: canGoBack });
  hasBackButton = canGoBack;
  const seats = (app.replay?.step.board ?? app.state?.board)?.seats ?? [];
  animate(events, { seat: app.replay ? null : (app.state?.seat ?? null), hand, seats });

  const status = [app.state?.status, app.state?.question].filter(Boolean).join(". ");
  const isNews = status !== announcedStatus || (events.length > 0 && app.canPlay);
  announce([...events.map(({ words }) => words), ...(isNews ? [status] : [])]);
  announcedStatus = status;
}

/** @param {HTMLElement | null} element */
function hasNoSize(element) {
  const box = element?.getBoundingClientRect();
  return box?.width === 0 || box?.height === 0;
}
