// A panel's lines and buttons.

/** @import { App } from "../app.js" */
/** @import { Offer, Sheet } from "../frames.js" */
import { h } from "../dom.js";
import { list } from "./parts.js";

/**
 * @param {App} app
 * @param {Sheet} frame
 */
export function panel(app, { paragraphs, rows, next_deal_at }) {
  const time = next_deal_at ? localTime(next_deal_at) : "";
  const filled = paragraphs.map((lines) => lines.map((line) => line.replace("{time}", time)));
  const boxes = filled.map((lines) => list("ul.box", lines));
  return [
    boxes.length > 0 && h("div.panel", { role: "status" }, boxes),
    rows.length > 0 && h("div.panel-buttons", {}, rows.map((row) => offers(app, row))),
  ];
}

/**
 * @param {App} app
 * @param {Offer[]} row
 */
export function offers(app, row) {
  const buttons = row.map((offer) => {
    const props = {
      key: offer.label.replace(" ✓", ""), // a switch keeps the focus
      classes: { primary: offer.is_primary },
      disabled: Boolean(app.trouble),
      onclick: () => app.take(offer),
    };
    return h("button.button", props, offer.label);
  });
  return row.length > 0 && h("div.controls", {}, buttons);
}

/** @param {number} unix */
function localTime(unix) {
  const parts = /** @type {const} */ ({ weekday: "short", hour: "numeric", minute: "2-digit" });
  return new Date(unix * 1000).toLocaleString(document.documentElement.lang, parts);
}
