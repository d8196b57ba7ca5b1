// Events to and from the Telegram client. Telegram's own script may come early, late or never,
// so nothing is sent through it.

import { readObject } from "./launch.js";

/** @typedef {(data: any) => void} Listener */

const host = /** @type {any} */ (window);
const isFramed = window.parent !== window;

/** @type {Map<string, Listener>} */
const listeners = new Map();

/**
 * @param {string} eventType
 * @param {object} eventData
 */
export function tell(eventType, eventData = {}) {
  if (host.TelegramWebviewProxy) {
    host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  } else if (isFramed) {
    // No event holds a secret, and the page's policy says who may frame it.
    window.parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }
}

/**
 * An event has one listener.
 * @param {string} eventType
 * @param {Listener} listener
 */
export function hear(eventType, listener) {
  listeners.set(eventType, listener);
  listenOnPhone();
}

/** @param {() => void} callback Called if Telegram's script runs after this page's. */
export function afterLateScript(callback) {
  /** @param {Event} event */
  const check = ({ target }) => {
    if (target instanceof HTMLScriptElement && target.async) callback();
  };
  document.addEventListener("load", check, { capture: true });
}

export function openBridge() {
  if (isFramed) window.addEventListener("message", receiveFromParent);
  afterLateScript(listenOnPhone);
}

/** @param {MessageEvent} message */
function receiveFromParent({ source, data }) {
  if (source !== window.parent) return;
  const { eventType, eventData } = readObject(data);
  receiveEvent(eventType, eventData);
}

/** A native client calls a global function, which Telegram's script replaces with its own. */
function listenOnPhone() {
  if (isFramed) return;
  const theirs = host.Telegram?.WebView;
  if (theirs?.onEvent) {
    // It keeps a function once, however often it is given.
    for (const eventType of listeners.keys()) theirs.onEvent(eventType, receiveEvent);
  } else {
    host.Telegram = { WebView: { receiveEvent } };
    host.TelegramGameProxy = { receiveEvent };
  }
}

/**
 * @param {string} eventType
 * @param {unknown} eventData
 */
function receiveEvent(eventType, eventData) {
  listeners.get(eventType)?.(eventData ?? {});
}
