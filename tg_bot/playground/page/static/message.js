// One message. An edit redraws only the part that changed, so focus and the picture stay put.

import { showPicture } from "./dialogs.js";
import { colourOf, element } from "./dom.js";
import { drawSpans } from "./spans.js";
import { language, words } from "./words.js";

/**
 * @import { Actions } from "./actions.js"
 * @import { Attachment, Button, Message } from "./shapes.js"
 */

const clock = new Intl.DateTimeFormat(language, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

export class MessageView {
  #actions;
  /** @type {Record<string, string | undefined>} */
  #shown = {};
  #file = element("div", { class: "file" });
  #text = element("div", { class: "text" });
  #keyboard = element("div", { class: "keyboard" });

  /**
   * @param {Message} message
   * @param {Actions} actions
   */
  constructor(message, actions) {
    this.#actions = actions;
    this.id = message.id;
    const via = message.viaBot ? ` ${words.via} ${actions.botName}` : "";
    this.node = element(
      "article",
      {
        class: message.fromBot ? "message from-bot" : `message from-person ${colourOf(message.sender)}`,
        "data-message": message.id,
        tabindex: -1,
      },
      element(
        "div",
        { class: "bubble" },
        element("div", { class: "sender" }, element("bdi", {}, message.senderName), via),
        this.#file,
        this.#text,
        element("time", { "aria-hidden": true }, clock.format(message.date * 1000)),
      ),
      this.#keyboard,
    );
  }

  get buttons() {
    return [...this.#keyboard.querySelectorAll("button")];
  }

  /** @param {Message} message */
  update(message) {
    const focused = this.node.contains(document.activeElement) ? document.activeElement : null;
    if (this.#differs("file", message) && message.file) this.#drawFile(message.file);
    if (this.#differs("spans", message)) {
      this.#text.replaceChildren(...drawSpans(message.spans, this.#actions));
    }
    if (this.#differs("keyboard", message)) this.#drawKeyboard(message.keyboard);
    if (focused && !focused.isConnected) {
      const twin = this.buttons.find((button) => button.textContent === focused.textContent);
      // With no twin, the message takes the focus: a second Enter must not play some other card.
      (twin ?? this.node).focus({ preventScroll: true });
    }
  }

  /**
   * @param {keyof Message} part
   * @param {Message} message
   */
  #differs(part, message) {
    const before = this.#shown[part];
    this.#shown[part] = JSON.stringify(message[part]);
    return this.#shown[part] !== before;
  }

  /** @param {Attachment} file */
  #drawFile(file) {
    if (file.kind === "document") {
      const size = `${Math.ceil(file.bytes / 1024)} ${words.kilobytes}`;
      const attributes = { class: "document", href: file.url, download: file.name };
      this.#file.replaceChildren(
        element("a", attributes, element("bdi", {}, file.name), element("small", {}, size)),
      );
      return;
    }
    const image = this.#file.querySelector("img") ?? this.#addImage();
    Object.assign(image, { width: file.width, height: file.height, src: file.url });
  }

  #addImage() {
    const image = element("img", { alt: words.picture });
    const click = () => showPicture(image);
    const attributes = { class: "photo", type: "button", "aria-label": words.enlarge, click };
    this.#file.replaceChildren(element("button", attributes, image));
    return image;
  }

  /** @param {Button[][]} rows */
  #drawKeyboard(rows) {
    this.#keyboard.replaceChildren(
      ...rows.map((row) => element("div", {}, ...row.map((button) => this.#drawButton(button)))),
    );
  }

  /** @param {Button} button */
  #drawButton({ text, data = "", url, web_app: app, inline_query: query, style }) {
    const click = async () => {
      node.setAttribute("aria-busy", "true");
      if (app) await this.#actions.launch(app);
      else if (query !== undefined) await this.#actions.pickChat(query);
      else await (url ? this.#actions.follow(url) : this.#actions.tap(this.id, data));
      node.removeAttribute("aria-busy");
    };
    const node = element(
      "button",
      { type: "button", class: url && "link", "data-style": style, click },
      text,
    );
    return node;
  }
}
