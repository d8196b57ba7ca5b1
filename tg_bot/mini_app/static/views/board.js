// Every seat with its table. The reader's is last, next to their hand.

/** @import { Board, Card, Played, Seat, Target } from "../frames.js" */

import { h } from "../dom.js";
import { about, isolated, t } from "../words.js";
import { face } from "./card.js";
import { besideToken, icon, sign, token } from "./parts.js";

/**
 * @typedef {object} Scene
 * @property {Board} board
 * @property {number | null} reader
 * @property {number | null} winner
 * @property {Played | null} lastMove
 * @property {number | null} timeLeft As a share of the turn's time.
 * @property {{card: Card, targets: Target[], play: (seat: number) => void} | null} aim
 */

/**
 * @param {Scene} scene
 * @param {boolean} isCovered
 */
export function board(scene, isCovered = false) {
  const count = scene.board.seats.length;
  const first = scene.reader === null ? 0 : scene.reader + 1;
  const seats = scene.board.seats.map((_, index) => seat(scene, (first + index) % count));
  const props = {
    classes: { aiming: scene.aim, paused: scene.board.is_paused },
    vars: { goal: scene.board.goal },
    "aria-label": t("Board"),
    tabindex: 0, // it scrolls when a vote takes its room
    inert: isCovered,
  };
  return h("ol.board", props, seats);
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function seat(scene, number) {
  const player = scene.board.seats[number];
  const target = scene.aim?.targets.find(({ seat }) => seat === number);
  const isOnTurn = scene.board.on_turn === number;
  const classes = {
    lit: isOnTurn || scene.winner === number,
    mine: scene.reader === number,
    undead: player.is_zombie,
    aimed: target,
  };
  return h(
    "li.seat",
    { key: number, classes, "data-seat": number },
    h(
      "div.mat",
      {},
      h("div.who", {}, nameplate(scene, number), h("div.tags", {}, tags(scene, number))),
      player.is_zombie
        ? graveyard(scene.board)
        : h("div.table", {}, row(scene, number, "items"), row(scene, number, "zombies")),
      isOnTurn && scene.timeLeft !== null && h("div.fuse", { vars: { left: scene.timeLeft } }),
    ),
    target && targetButton(scene, player, target),
  );
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
function nameplate(scene, number) {
  const { name, in_app, is_host } = scene.board.seats[number];
  const presence = { role: "img", "aria-label": t("In the app"), title: t("In the app") };
  return h(
    "div.nameplate",
    {},
    h("span.avatar", {}, token(number, name), in_app && h("span.presence", presence)),
    h("bdi.name", {}, scene.reader === number ? t("You") : besideToken(name)),
    is_host && sign("👑", t("Host: {name}", { name: isolated(name) })),
  );
}

/**
 * Everything that colour shows about a seat, in words.
 * @param {Scene} scene
 * @param {number} number
 */
function tags({ board, reader, winner }, number) {
  const { items, zombies, autopilot } = board.seats[number];
  const whoseTurn = reader === number ? t("Your turn") : t("Their turn");
  return [
    winner === number && tag("turn", "🏆", t("Winner!")),
    board.on_turn === number && tag("turn", "👈", whoseTurn),
    isOneShort(board, items) && tag("safe", "🏁", t("Almost safe!")),
    isOneShort(board, zombies) && tag("danger", "😱", t("In danger!")),
    autopilot && tag("away", autopilot, t("On autopilot")),
  ];
}

/**
 * @param {string} kind
 * @param {string} emoji
 * @param {string} words
 */
function tag(kind, emoji, words) {
  return h(`span.tag.${kind}`, {}, icon(emoji), h("span", {}, words));
}

/**
 * The cards of one kind, then the slots still to fill.
 * @param {Scene} scene
 * @param {number} number
 * @param {"items" | "zombies"} kind
 */
function row({ board, aim, lastMove }, number, kind) {
  const cards = board.seats[number][kind];
  const effect = aim?.targets.find(({ seat }) => seat === number)?.effect;
  const doomed = aim && effect === "cancels" && about(aim.card).opposite;
  const fitsHere = aim && effect && !doomed && about(aim.card).is_zombie === (kind === "zombies");

  const places = cards.map((card) => {
    const isFresh = lastMove?.target === number && lastMove.card === card;
    const classes = { doomed: card === doomed, fresh: isFresh };
    return h("span.place", { key: card, classes }, face(card));
  });
  for (let index = cards.length; index < board.goal; index++) {
    const isLast = index === board.goal - 1;
    const classes = { last: isLast, "next-up": isLast && isOneShort(board, cards) };
    const preview = fitsHere && index === cards.length && face(aim.card);
    places.push(h("span.place.slot", { key: index, classes, "data-number": index + 1 }, preview));
  }
  const names = cards.map((card) => about(card).name);
  const heading = kind === "items" ? t("Items") : t("Zombies");
  const label = [`${heading}: ${cards.length}/${board.goal}`, ...names].join(", ");
  return h(`div.row.${kind}`, { role: "img", "aria-label": label }, places);
}

/** @param {Board} board */
function graveyard(board) {
  const duty = board.on_turn !== null && h("span", {}, t("Gives cards to the survivors"));
  return h("div.graveyard", {}, h("p", {}, h("strong", {}, t("Zombie!")), " ", duty));
}

/**
 * It covers the whole seat.
 * @param {Scene} scene
 * @param {Seat} player
 * @param {Target} target
 */
function targetButton({ aim }, player, { seat, effect, words, signs }) {
  return h(
    "button.target",
    { classes: { [effect]: true }, "data-target": seat, onclick: () => aim?.play(seat) },
    h("bdi.unseen", {}, `${player.name}: `),
    h("span.outcome", {}, icon(signs || "🎯"), " ", words),
  );
}

/**
 * @param {Board} board
 * @param {Card[]} cards
 */
function isOneShort(board, cards) {
  return board.on_turn !== null && cards.length === board.goal - 1;
}
