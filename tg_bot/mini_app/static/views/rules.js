/** @import { Rules } from "../frames.js" */

import { h } from "../dom.js";
import { t } from "../words.js";
import { face } from "./card.js";
import { list } from "./parts.js";

// The drawings' licence asks for this.
const ART_CREDIT = "Twemoji © Twitter, Inc. and other contributors · CC BY 4.0";

/** @param {Rules | null} frame Null until it has come. */
export function rules(frame) {
  if (!frame) return [h("p.message.busy", {}, t("Connecting…"))];
  return [
    h(
      "figure.example",
      {},
      h("div.spread", {}, face("bone"), h("span.bang"), face("dog")),
      h("figcaption", {}, t("The same symbols cancel out")),
    ),
    list("ul.box.basics", frame.basics),
    list("ul.details", frame.details),
    frame.house_rules.length > 0 && h("h3", {}, t("House rules here")),
    list("ul.box", frame.house_rules),
    h("p.aside", {}, frame.credit),
    h("p.aside", { lang: "en" }, ART_CREDIT),
  ];
}
