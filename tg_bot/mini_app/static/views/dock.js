// Below the tables, within a thumb's reach: what is going on, what can be done, and the hand.

/** @import { App } from "../app.js" */
/** @import { State } from "../frames.js" */
/** @import { Held } from "../turn.js" */

import { h } from "../dom.js";
import { isPlayable } from "../turn.js";
import { about, duration, isolated, t } from "../words.js";
import { face } from "./card.js";
import { homeButton } from "./home.js";
import { offers } from "./panel.js";
import { controlButton, icon, list } from "./parts.js";
import { question } from "./questions.js";

const HURRY_SECONDS = 10;
const NEWS_SHOWN = 2;

/**
 * @param {App} app
 * @param {State} state
 */
export function dock(app, state) {
  const isRunning = state.board !== null && state.board.on_turn !== null;
  return h(
    "div.dock",
    { tabindex: -1, classes: { "my-turn": app.turn.isMine && !app.trouble } },
    prompt(app, state, isRunning),
    question(app, state),
    state.gathering && offers(app, state.onward.flat()),
    controls(app, state, isRunning),
    !state.gathering && state.onward.map((row) => offers(app, row)),
    isRunning && state.seat !== null && hand(app),
    reactions(app, state),
  );
}

/**
 * @param {App} app
 * @param {State} state
 * @param {boolean} isRunning
 */
function prompt(app, state, isRunning) {
  const picked = app.canPlay && app.turn.picked;
  const status = picked ? t("Who gets {card}?", { card: about(picked.card).name }) : state.status;
  const advice = (picked && onlyOutcome(state, picked)) || state.advice;
  const news = isRunning && list("ul.news", state.news.slice(-NEWS_SHOWN));
  return h(
    "div.prompt",
    { classes: { brief: !isRunning } },
    h(
      "div.lines",
      { tabindex: 0 }, // large text makes it scroll
      h("h2.status", {}, status),
      news,
      advice && h("p.advice", {}, advice),
    ),
    app.clock && clock(app.clock),
  );
}

/**
 * What a second tap on a card would do, if it has one place to go.
 * @param {State} state
 * @param {Held} held
 */
function onlyOutcome({ board, seat }, { targets: [target, ...others] }) {
  if (others.length || !board) return null;
  const name = target.seat === seat ? t("You") : isolated(board.seats[target.seat].name);
  return `🎯 ${name} · ${target.words}`;
}

/** @param {{seconds: number, share: number}} time */
function clock({ seconds, share }) {
  const props = {
    role: "timer",
    "aria-label": t("Time left"),
    classes: { hurry: seconds <= HURRY_SECONDS },
    vars: { left: share },
  };
  return h("div.clock", props, h("span", {}, duration(seconds)));
}

/**
 * @param {App} app
 * @param {State} state
 * @param {boolean} isRunning
 */
function controls(app, state, isRunning) {
  const placed = state.controls.filter((control) => control.place === "main");
  // On the reader's turn the cards are the thing to tap, and in a lobby that lacks friends, 💌.
  const leads = !app.turn.isMine && !(state.gathering && state.onward[0]?.[0].is_primary);
  const first = leads && placed.find(({ deed }) => !["leave", "settings"].includes(deed));
  const buttons = placed.map((control) => controlButton(app, control, control === first));
  const isDeadEnd = !isRunning && !buttons.length;
  return (buttons.length > 0 || isDeadEnd) && h("div.controls", {}, isDeadEnd ? homeButton(app) : buttons);
}

/** @param {App} app */
function hand(app) {
  const cards = app.turn.hand.map((held, index, all) =>
    handCard(app, held, index - (all.length - 1) / 2),
  );
  // A zombie player holds a card only on their turn.
  return h("section.hand", { "aria-label": t("Your hand") }, cards.length ? cards : h("div.undrawn"));
}

/**
 * @param {App} app
 * @param {Held} held
 * @param {number} fromMiddle Its place in the fan.
 */
function handCard(app, held, fromMiddle) {
  const { name, is_zombie, opposite } = about(held.card);
  const isPicked = held.key === app.turn.picked?.key;
  const isLocked = app.turn.isMine && !isPlayable(held);
  const mark = isLocked ? "🔒" : held.sign;
  const label = [
    `${is_zombie ? "🧟" : "🎒"} ${name}`,
    opposite && `💥 ${about(opposite).name}`,
    held.is_new && t("New"),
    held.sign,
  ];
  const props = {
    key: held.key,
    classes: { locked: isLocked, new: held.is_new, sent: isPicked && app.turn.isSent },
    vars: { fan: fromMiddle },
    "data-card": held.card,
    "aria-label": label.filter(Boolean).join(", "),
    "aria-pressed": String(isPicked),
    disabled: !app.canPlay || isLocked,
    onclick: () => app.pick(held),
  };
  return h(
    "button.held",
    props,
    face(held.card),
    held.is_new && h("span.ribbon", { "data-words": t("New") }),
    mark && h("span.stake", {}, icon(mark)),
  );
}

/**
 * A tall screen always shows them, and a short one when asked.
 * @param {App} app
 * @param {State} state
 */
function reactions(app, state) {
  const disabled = Boolean(app.trouble);
  const buttons = state.reactions.map((emoji) =>
    h("button", { disabled, onclick: () => app.react(emoji) }, emoji),
  );
  const classes = { open: app.showsReactions };
  const props = { role: "group", "aria-label": t("Send a reaction"), classes };
  return buttons.length > 0 && h("div.reactions", props, buttons);
}
