import { tell } from "./bridge.js";

let isShown = false;

/** @param {boolean} wanted */
export function showBackButton(wanted) {
  if (wanted !== isShown) tell("web_app_setup_back_button", { is_visible: wanted });
  isShown = wanted;
}
