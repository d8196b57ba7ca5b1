// A message's styled text, from the tree that the server sends.

import { countdown, localTime } from "./countdown.js";
import { element } from "./dom.js";

/**
 * @import { Actions } from "./actions.js"
 * @import { Span, Styled } from "./shapes.js"
 */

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
    case "url":
      return link(() => actions.follow(url ?? plainText(children)));
    case "expandable_blockquote":
      return element("blockquote", { class: "folded", tabindex: "0" }, ...inside);
    case "text_mention":
      return element("bdi", { class: "mention" }, ...inside);
    case "date_time":
      if (format === "r") return countdown(unix, actions.language());
      return localTime(unix, actions.language());
    case "bold":
      return element("strong", {}, ...inside);
    default:
      return element(kind === "italic" ? "em" : "span", {}, ...inside);
  }
}
