// The page's own words, and the cards' names. tg_bot/screens/page/words.py writes them.

/** @import { Card } from "./frames.js" */

/**
 * @typedef {object} Phrasebook
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {Record<Card, {name: string, is_zombie: boolean, opposite: Card | null}>} cards
 */

const RETRY_MS = 1000;
const STALLED_MS = 10_000;

/** @type {Phrasebook} */
let book;
let wanted = "";

/**
 * Resolves once there are words to draw with, however many tries that takes.
 * @param {string} tag Such as `pt-br`. The server picks its closest language.
 */
export async function loadWords(tag) {
  wanted = tag;
  while (wanted === tag && book?.language !== tag) {
    const fetched = await fetchBook(tag);
    if (fetched && wanted === tag) {
      book = fetched;
      document.documentElement.lang = book.language.replace("_", "-");
      document.title = t("Zombie!");
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {string} message In English, and a literal, so that the server and Babel can find it.
 * @param {Record<string, string | number>} values
 */
export function t(message, values = {}) {
  return book.words[message].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} exactly */
export function duration(exactly) {
  const seconds = Math.ceil(exactly);
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 100) return t("{n} h", { n: Math.round(minutes / 60) });
  if (minutes >= 10) return t("{n} min", { n: minutes });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Card} card */
export function about(card) {
  return book.cards[card];
}

/**
 * Keeps a right-to-left name from reordering the words around it.
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

/**
 * @param {string} tag
 * @returns {Promise<Phrasebook | null>}
 */
async function fetchBook(tag) {
  const name = /^[\w-]+$/.test(tag) ? tag : "en";
  try {
    const url = new URL(`words/${name}.json`, import.meta.url);
    const response = await fetch(url, { signal: AbortSignal.timeout(STALLED_MS) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
