// What slides up over the game: the menu, the rules, the discards, a panel, or a warning to confirm.

/** @import { App } from "../app.js" */
/** @import { Child } from "../dom.js" */

import { find, h } from "../dom.js";
import { t } from "../words.js";
import { discards } from "./discards.js";
import { menu } from "./menu.js";
import { notices } from "./notices.js";
import { panel } from "./panel.js";
import { button, controlButton, roundButton } from "./parts.js";
import { rules } from "./rules.js";

/** @param {App} app */
export function sheet(app) {
  const close = () => app.openSheet(null);
  const [title, body] = contents(app, close);
  const closer = roundButton("close", t("Back"), { onclick: close });
  const props = {
    "aria-label": title,
    classes: { tall: app.sheet === "menu" },
    /** @param {{target: HTMLDialogElement}} event A browser may close it by itself. */
    onclose: ({ target }) => void (target.open || close()),
    /** @param {Event} event The backdrop counts as the dialog itself, and is as new as its buttons. */
    onclick: ({ target, currentTarget }) =>
      void (target === currentTarget && !find("dialog [data-held]") && close()),
  };
  return h(
    "dialog.sheet",
    props,
    title && [
      notices(app),
      h("div.sheet-top", {}, h("h2", {}, title), closer),
      h("div.sheet-body", { key: title, tabindex: 0 }, body),
    ],
  );
}

/**
 * @param {App} app
 * @param {() => void} close
 * @returns {[string | null, Child[]]} The title and the body.
 */
function contents(app, close) {
  const { sheet, state } = app;
  if (!sheet || !state) return [null, []];
  if (sheet === "menu") return [t("Menu"), menu(app, state)];
  if (sheet === "rules") return [t("How to play"), rules(app.rules)];
  if (sheet === "discards") {
    return [t("Discard pile"), discards((app.replay?.step.board ?? state.board)?.discards ?? [])];
  }
  if (sheet === "panel") {
    const { shown } = app.panels;
    return shown ? [shown.title, panel(app, shown)] : [null, []];
  }
  const answers = [controlButton(app, sheet, true), button("↩️", t("No"), { onclick: close })];
  return [sheet.warning, [h("div.controls", {}, answers)]];
}
