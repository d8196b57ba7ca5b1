// Wires the page. It draws what the server sends and sends what the reader wants: it knows no rule.

import { App } from "./app.js";
import { fitToClient } from "./client/appearance.js";
import { hear, openBridge, tell } from "./client/bridge.js";
import { readLaunch } from "./client/launch.js";
import { isVisible, watchVisibility } from "./client/visibility.js";
import { moveFocusByArrow } from "./focus.js";
import { show } from "./screen.js";
import { speak } from "./words.js";

const TICK_MS = 1000;
const GAMES_MS = 15_000;

async function start() {
  const launch = readLaunch(location);
  openBridge();
  fitToClient(launch.theme);
  /** @type {App | null} */
  let app = null;
  watchVisibility((visible) => app?.setVisible(visible));
  await speak(launch.language);

  const socket = new URL("../socket", import.meta.url);
  socket.protocol = socket.protocol.replace("http", "ws");
  app = new App(launch, socket, show);
  listen(app);
  tell("web_app_ready");
}

/** @param {App} app */
function listen(app) {
  hear("back_button_pressed", () => app.goBack());
  window.addEventListener("online", () => app.wake());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return moveFocusByArrow(event);
    event.preventDefault();
    app.goBack();
  });
  setInterval(() => isVisible() && app.clock && app.draw(), TICK_MS);
  setInterval(() => app.games.length > 1 && app.askForGames(), GAMES_MS);
}

start();
