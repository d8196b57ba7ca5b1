// The reader's games, each a button that leads there.
/** @import { App } from "../app.js" */
/** @import { GameRow } from "../frames.js" */
import { h } from "../dom.js";

/**
 * @param {App} app
 * @param {GameRow[]} rows
 * @param {string} heading
 */
export function gameList(app, rows, heading) {
  if (rows.every(({ game }) => game === app.state?.game)) return null;
  const buttons = rows.map((row) => gameRow(app, row));
  return h("section.games", { key: heading }, h("h2", {}, heading), h("div.stack", {}, buttons));
}

/**
 * @param {App} app
 * @param {GameRow} row
 */
function gameRow(app, { game, title, status, is_my_turn }) {
  const props = {
    key: game,
    classes: { primary: is_my_turn },
    "aria-current": game === app.state?.game && "true",
    onclick: () => app.switchTo(game),
  };
  return h("button.button.game", props, h("bdi.name", {}, title), " ", h("small", {}, status));
}
