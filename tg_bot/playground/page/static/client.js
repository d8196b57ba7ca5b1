// Telegram's side of the talk with a Mini App, as its web clients hold it: JSON by postMessage.

/** @import { Actions } from "./actions.js" */
/** @import { Kind } from "./clients.js" */

// The frame has no notch and none of the client's controls over it.
const NO_INSETS = { top: 0, bottom: 0, left: 0, right: 0 };
const darkness = matchMedia("(prefers-color-scheme: dark)");

/** Of its many colours, the app reads only this. It follows the browser's, as ours do. */
export function clientTheme() {
  return { bg_color: darkness.matches ? "#212121" : "#ffffff" };
}

/**
 * What an app can ask of the window around it.
 * @typedef {Actions & { close: () => void, showBackButton: (isVisible: boolean) => void }} Requests
 */

export class Client {
  #frame;
  #requests;
  #kind;
  #listening = new AbortController();
  #sizes = new ResizeObserver(() => this.#sendViewport());
  #intersections = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries[entries.length - 1].isIntersecting;
    this.#sendVisibility();
  });
  #isOnScreen = true;

  /**
   * @param {HTMLIFrameElement} frame
   * @param {Kind} kind
   * @param {Requests} requests
   */
  constructor(frame, kind, requests) {
    this.#kind = kind;
    this.#frame = frame;
    this.#requests = requests;
    const { signal } = this.#listening;
    window.addEventListener("message", (event) => this.#hear(event), { signal });
    darkness.addEventListener("change", () => this.#sendTheme(), { signal });
    document.addEventListener("visibilitychange", () => this.#sendVisibility(), { signal });
    this.#sizes.observe(frame);
    this.#intersections.observe(frame);
  }

  pressBack() {
    this.#send("back_button_pressed");
  }

  stop() {
    this.#listening.abort();
    this.#sizes.disconnect();
    this.#intersections.disconnect();
  }

  /** @param {MessageEvent} event */
  async #hear({ source, origin, data }) {
    if (source !== this.#frame.contentWindow || origin !== location.origin) return;
    const { eventType, eventData } = JSON.parse(data);
    switch (eventType) {
      case "web_app_ready":
        // It may have been hidden while it was loading.
        return this.#kind.reloads || this.#sendVisibility();
      case "web_app_request_theme":
        return this.#sendTheme();
      case "web_app_expand":
      case "web_app_request_viewport":
        return this.#sendViewport();
      case "web_app_request_safe_area":
        return this.#send("safe_area_changed", NO_INSETS);
      case "web_app_request_content_safe_area":
        return this.#send("content_safe_area_changed", NO_INSETS);
      case "web_app_setup_back_button":
        return this.#requests.showBackButton(Boolean(eventData?.is_visible));
      case "web_app_open_link":
        return this.#requests.follow(String(eventData?.url));
      case "web_app_open_tg_link":
        return this.#requests.follow(`https://t.me${eventData?.path_full}`);
      case "web_app_switch_inline_query":
        this.#requests.close();
        return this.#requests.pickChat(String(eventData?.query));
      case "web_app_request_write_access": {
        const status = (await this.#requests.allowWriting()) ? "allowed" : "cancelled";
        return this.#send("write_access_requested", { status });
      }
      case "web_app_close":
        return this.#requests.close();
    }
  }

  #sendTheme() {
    this.#send("theme_changed", { theme_params: clientTheme() });
  }

  #sendViewport() {
    const { clientWidth: width, clientHeight: height } = this.#frame;
    if (height) this.#send("viewport_changed", { width, height, is_expanded: true, is_state_stable: true });
  }

  #sendVisibility() {
    if (this.#kind.isSilent) return;
    this.#send("visibility_changed", { is_visible: this.#isOnScreen && !document.hidden });
  }

  /**
   * @param {string} eventType
   * @param {object} [eventData]
   */
  #send(eventType, eventData) {
    this.#frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), location.origin);
  }
}
