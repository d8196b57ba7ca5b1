// Whether anyone can see the page. A minimised Mini App is still visible to its browser,
// so the client is asked too.

import { hear } from "./bridge.js";

let isMinimised = false;
let isLeaving = false;

export function isVisible() {
  return !(document.hidden || isMinimised || isLeaving);
}

/** @param {(visible: boolean) => void} onChange */
export function watchVisibility(onChange) {
  let was = isVisible();
  const check = () => {
    if (was === isVisible()) return;
    was = !was;
    onChange(was);
  };
  document.addEventListener("visibilitychange", check);
  for (const event of ["pagehide", "pageshow"]) {
    window.addEventListener(event, () => {
      isLeaving = event === "pagehide";
      check();
    });
  }
  hear("visibility_changed", ({ is_visible }) => {
    isMinimised = !is_visible;
    check();
  });
}
