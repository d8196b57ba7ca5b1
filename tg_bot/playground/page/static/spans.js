// A message's styled text, from the tree that the server sends.

import { countdown } from "./countdown.js";
import { element } from "./dom.js";

const TAGS = {
  bold: "strong",
  italic: "em",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};

export function plainText(spans) {
  return spans.map((span) => (typeof span === "string" ? span : plainText(span.children))).join("");
}

export function drawSpans(spans, actions) {
  return spans.map((span) => (typeof span === "string" ? span : drawSpan(span, actions)));
}

function drawSpan({ kind, url, unix, format, children }, actions) {
  const inside = drawSpans(children, actions);
  // The address stays out of `href`, where a `javascript:` one would run.
  const link = (act) => {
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
      return link(() => actions.follow(url));
    case "text_mention":
      return element("bdi", { class: "mention" }, ...inside);
    case "date_time":
      return /^r$/i.test(format) ? countdown(unix, actions.language()) : element("span", {}, ...inside);
    case "spoiler":
      return element("span", { class: "spoiler", tabindex: 0 }, ...inside);
    default:
      return element(TAGS[kind] ?? "span", {}, ...inside);
  }
}
