// The discard pile, sorted, so that it can be counted at a glance.
/** @import { Card } from "../frames.js" */
import { h } from "../dom.js";
import { about, t } from "../words.js";
import { face } from "./card.js";

/** @param {Card[]} pile */
export function discards(pile) {
  if (!pile.length) return [h("p.message", {}, t("The discard pile is empty."))];
  return [false, true].map((areZombies) => {
    const kinds = [...new Set(pile)].filter((card) => about(card).is_zombie === areZombies);
    const stacks = kinds.sort().map((card) => {
      const count = `×${pile.filter((one) => one === card).length}`;
      const name = h("span.unseen", {}, `${about(card).name} `);
      return h("li", { key: card }, face(card), name, h("strong", {}, count));
    });
    const label = areZombies ? t("Zombies") : t("Items");
    return stacks.length > 0 && h("ul.spread.pile", { key: label, "aria-label": label }, stacks);
  });
}
