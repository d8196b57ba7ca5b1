// A confirmation or a refusal. An open sheet makes all else inert, so then it stands inside that.
/** @import { App } from "../app.js" */
import { h } from "../dom.js";
import { t } from "../words.js";
import { offers } from "./panel.js";
import { roundButton } from "./parts.js";

/** @param {App} app */
export function notices(app) {
  const { words, mends } = app.notice;
  const close = roundButton("close", t("Close"), { onclick: () => app.notice.show(null) });
  return h(
    "div.toasts",
    { role: "status" },
    app.state && app.trouble && h("p.toast.busy", {}, t("Connecting…")),
    words &&
      (mends.length
        ? h("div.toast.refusal", { key: words }, h("p", {}, words), close, offers(app, mends))
        : h("p.toast", { key: words }, words)),
  );
}
