// Wires the page. It draws what the server sends and sends what the reader wants: it knows no rule.

import { App } from "./app.js";
import { fitToClient } from "./client/appearance.js";
import { hear, openBridge, tell } from "./client/bridge.js";
import { readLaunch } from "./client/launch.js";
import { gameBeforeReload } from "./client/reloads.js";
import { unlockSound } from "./client/sounds.js";
import { isOnScreen, watchVisibility } from "./client/visibility.js";
import { moveFocusByArrow } from "./focus.js";
import { show } from "./screen.js";
import { watchTaps } from "./taps.js";
import { loadWords } from "./words.js";

const TICK_MS = 1000;
const GAMES_MS = 15_000;
const GAMES_AT_HOME_MS = 4000;

async function start() {
  document.documentElement.toggleAttribute("data-running"); // for boot.js
  const before = gameBeforeReload();
  const launch = readLaunch(location);
  if (before !== null) Object.assign(launch, { game: before || null, wantsReplay: false, press: null });
  openBridge();
  fitToClient(launch.theme);
  /** @type {App | null} */
  let app = null;
  watchVisibility(launch.platform, before !== null, (visible) => app?.setVisible(visible));
  await loadWords(launch.language);

  const socket = new URL("../socket", import.meta.url);
  socket.protocol = socket.protocol.replace("http", "ws");
  app = new App(launch, socket, show);
  listen(app);
  app.start();
  tell("web_app_ready");
}

/** @param {App} app */
function listen(app) {
  hear("back_button_pressed", () => app.goBack());
  window.addEventListener("online", () => app.wake());
  window.addEventListener("giveup", () => app.stop());
  // A client that reuses its window may change only the fragment, and with it the initData.
  window.addEventListener("hashchange", () => location.reload());
  window.addEventListener("pointerdown", () => app.returning.stay());
  for (const touch of ["click", "keydown"]) window.addEventListener(touch, unlockSound, true);
  watchTaps();
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // it would play on and on
    if (event.key !== "Escape") return moveFocusByArrow(event);
    event.preventDefault();
    app.goBack();
  });
  setInterval(() => isOnScreen() && app.clock && app.draw(), TICK_MS);
  setInterval(() => app.games.length > 1 && app.askForGames(), GAMES_MS);
  setInterval(() => app.isHome && app.games.length && app.askForGames(), GAMES_AT_HOME_MS);
}

start();
