// A message's styled text, from the tree that the server sends.

import { countdown, localTime } from "./countdown.js";
import { element } from "./dom.js";

/**
 * @import { Actions } from "./actions.js"
 * @import { Span, Styled } from "./shapes.js"
 */

/** @type {Record<string, keyof HTMLElementTagNameMap>} */
const TAGS = {
  bold: "strong",
  italic: "em",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
};

/**
 * @param {Span[]} spans
 * @returns {string}
 */
export function plainText(spans) {
  return spans.map((span) => (typeof span === "string" ? span : plainText(span.children))).join("");
}

/**
 * @param {Span[]} spans
 * @param {Actions} actions
 * @returns {(Node | string)[]}
 */
export function drawSpans(spans, actions) {
  return spans.map((span) => (typeof span === "string" ? span : drawSpan(span, actions)));
}

/**
 * @param {Styled} span
 * @param {Actions} actions
 */
function drawSpan({ kind, url, unix = 0, format = "", children }, actions) {
  const inside = drawSpans(children, actions);
  /**
   * The address stays out of `href`, where a `javascript:` one would run.
   * @param {() => void} act
   */
  const link = (act) => {
    /** @param {Event} event */
    const click = (event) => {
      event.preventDefault();
      act();
    };
    return element("a", { href: "#", title: url, click }, ...inside);
  };
  switch (kind) {
    case "bot_command":
      return link(() => actions.command(plainText(children)));
    case "text_link":
      return link(() => actions.follow(url ?? ""));
    case "expandable_blockquote":
      return element("blockquote", { class: "folded", tabindex: "0" }, ...inside);
    case "text_mention":
      return element("bdi", { class: "mention" }, ...inside);
    case "date_time":
      if (/^r$/i.test(format)) return countdown(unix, actions.language());
      if (format) return element("span", {}, localTime(unix, format, actions.language()));
      return element("span", {}, ...inside);
    case "spoiler":
      return element("span", { class: "spoiler", tabindex: 0 }, ...inside);
    default:
      return element(TAGS[kind] ?? "span", {}, ...inside);
  }
}
