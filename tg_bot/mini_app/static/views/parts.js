// Small pieces that several views share.

/** @import { App } from "../app.js" */
/** @import { Child, Props } from "../dom.js" */
/** @import { Control, Seat } from "../frames.js" */

import { h } from "../dom.js";

const LETTERS = /\p{L}|\p{N}|\p{Extended_Pictographic}/u;

/** @param {string} emoji Decoration, which a screen reader skips. */
export function icon(emoji) {
  return h("span.icon", { "aria-hidden": "true" }, emoji);
}

/**
 * An emoji that says something.
 * @param {string} emoji
 * @param {string} label
 */
export function sign(emoji, label) {
  return h("span.icon", { role: "img", "aria-label": label, title: label }, emoji);
}

/**
 * @param {string} emoji
 * @param {string} label
 * @param {Props} props
 */
export function button(emoji, label, props) {
  return h("button.button", { key: emoji, ...props }, icon(emoji), " ", h("span", {}, label));
}

/**
 * @param {string} shape The class that draws it.
 * @param {string} label
 * @param {Props} props
 * @param {Child} [content]
 */
export function roundButton(shape, label, props, content) {
  return h(`button.round.${shape}`, { "aria-label": label, title: label, ...props }, content);
}

/**
 * @param {App} app
 * @param {Control} control
 * @param {boolean} isPrimary
 */
export function controlButton(app, control, isPrimary = false) {
  const props = {
    key: control.deed,
    classes: { primary: isPrimary },
    "data-action": control.deed,
    disabled: Boolean(app.trouble),
    onclick: () => app.use(control),
  };
  return h("button.button", props, control.label);
}

/**
 * The seat's colour, with its player's initial.
 * @param {number} seat
 * @param {string} name
 */
export function token(seat, name) {
  const initial = name.match(LETTERS)?.[0].toUpperCase() ?? String(seat + 1);
  const vars = { colour: `var(--seat-${seat})` };
  return h("span.token", { vars, "aria-hidden": "true", "data-initial": initial });
}

/** @param {string} name A computer's sign is on its token already. */
export function besideToken(name) {
  return name.replace(/^🤖\s*(?=\S)/u, "");
}

/**
 * @param {string} selector
 * @param {string[]} lines
 */
export function list(selector, lines) {
  const items = lines.map((line) => h("li", { key: line }, line));
  return lines.length > 0 && h(selector, {}, items);
}

/** @param {Seat | undefined} winner Nobody celebrates the win of a computer, or of autopilot. */
export function isFeast(winner) {
  return Boolean(winner && !winner.is_computer && !winner.autopilot);
}
