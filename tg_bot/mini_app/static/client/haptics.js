import { tell } from "./bridge.js";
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
