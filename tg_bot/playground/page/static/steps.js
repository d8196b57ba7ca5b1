// Works out the next step from what is on screen. With games.js, this is all that the page knows
// of the game: the emoji that lead its buttons, that a lobby numbers its seats, that it has a
// ▶️ once there are two, and how the Mini App marks a card that can be played.

import { gameMessages } from "./games.js";
import { plainText } from "./spans.js";
import { words } from "./words.js";

/**
 * @import { ChatView } from "./chat.js"
 * @import { GameMessage, PrivateGame } from "./games.js"
 * @import { Message } from "./shapes.js"
 * @import { Workspace } from "./workspace.js"
 */

/**
 * @typedef {{ text: string, view?: ChatView, targets?: HTMLElement[] }} Step
 * @typedef {{ view: ChatView, message: Message }} Shown
 */

const NEW_GAME = /^🎲/u;
const JOIN = /^✋/u;
const BEGIN = /^▶/u;
const HAND = /^👀/u;
const CARD = /^(🎒|🧟)/u;
const TARGET = /^🎯/u;
const REMATCH = /^🔁/u;
const LOG = /^📜/u;
const INVITE = /^💌/u;
const COMPUTER = /^🤖/u;
const FILL_OR_BEGIN = /^(🤖|▶)/u;
const INVITE_OR_SETTINGS = /^(💌|⚙)/u;
const IN_A_LOBBY = /^(🔔|▶|🤖|👥)/u;
const DUEL = /^⚔/u;
const SPLIT = /^(👥|🏆)/u;
const COME_BACK = /^🙋/u;
const APP = /^🎮/u;
const CARD_IN_APP = "button[data-card]:enabled";
const FEWEST_PLAYERS = 3;
const SEAT = /^\d+\. /;
// A reminder or some other notice may follow the message that holds the turn.
const RECENT = 6;

/**
 * The step's `text` and, if there is something to tap, its `view` and `targets`.
 * @param {Workspace} workspace
 * @returns {Step}
 */
export function nextStep(workspace) {
  const { attention } = workspace;
  const game = attention.privateGame();
  const views = [...workspace.views.values()].filter(({ chat }) => chat.private && !chat.selfPlaying);
  const shown = views.flatMap(gameMessages).filter(({ lobby }) => attention.isPrivate(lobby));
  const ours = shown.filter(({ lobby }) => lobby === game?.lobby);
  const groupTurn = turnInGroupGame(views, shown);
  const privateStep = game && inPrivate(workspace, game, ours);
  const inChat = privateStep ?? groupTurn ?? inGroup(workspace);
  const step = inApp(views, inChat.view ?? (privateStep && game.view)) ?? inChat;
  // Another game's clock is running too, but jumping to it would lead away from this one.
  const other = (privateStep && groupTurn) ?? first(shown.filter((one) => !ours.includes(one)), turn);
  return other?.view ? adding(step, words.turnElsewhere(other.view.chat.title)) : step;
}

/**
 * A turn in an app comes with no message, and an app covers the chat where the next step would be.
 * @param {ChatView[]} views
 * @param {ChatView | null} next
 * @returns {Step | null}
 */
function inApp(views, next) {
  const onTurn = views.find(({ appInFront }) => appInFront?.shows(CARD_IN_APP));
  const view = onTurn ?? next;
  if (!view?.appInFront) return null;
  const say = onTurn ? words.pickInApp : words.goOnInApp;
  return { text: say(view.chat.title), view, targets: [view.appInFront.frame] };
}

/**
 * @param {Shown} shown
 * @returns {Step | null}
 */
function turn({ view, message }) {
  const [targets, cards, [app]] = [TARGET, CARD, APP].map((sign) => buttons(view, message, sign));
  if (targets.length) return { text: words.pickTarget(view.chat.title), view, targets };
  if (!cards.length) return null;
  const step = { text: words.pickCard(view.chat.title), view, targets: cards };
  return app ? adding(step, words.orApp(app.textContent)) : step;
}

/**
 * @param {ChatView[]} views
 * @param {GameMessage[]} ofPrivateGames
 */
function turnInGroupGame(views, ofPrivateGames) {
  const foreign = new Set(ofPrivateGames.map(({ message }) => message));
  /** @param {ChatView} view */
  const recent = (view) => view.chat.messages.filter((one) => !foreign.has(one)).slice(-RECENT);
  return first(views, (view) => first(recent(view).reverse(), (message) => turn({ view, message })));
}

/**
 * The step in a game that has no group, or null if nothing is left of that game.
 * @param {Workspace} workspace
 * @param {PrivateGame} game
 * @param {GameMessage[]} messages
 * @returns {Step | null}
 */
function inPrivate(workspace, game, messages) {
  /** @param {Shown} shown */
  const isHere = ({ view }) => Number(view === game.view);
  const shown = messages.toReversed().toSorted((a, b) => isHere(b) - isHere(a));
  const lobbies = shown.filter((one) => has(one, FILL_OR_BEGIN) && has(one, INVITE_OR_SETTINGS) && !has(one, HAND));
  if (lobbies.length) return inPrivateLobby(workspace, lobbies);

  const number = Math.max(game.starts ?? 0, ...shown.map((one) => one.number));
  if (!number) return null;
  const current = shown.filter((one) => one.number === number);
  // After a win on the ladder, ▶️ is the next step.
  const ending = current.find((one) => has(one, LOG));
  const again = ending && has(ending, BEGIN) ? BEGIN : REMATCH;
  if (ending) return tapInPrivate(ending, again, words.againInPrivate);
  // A board has a ▶️ too, but the pause's own notice is plainer.
  const pause = current.find((one) => has(one, BEGIN) && !has(one, HAND));
  if (pause) return tapInPrivate(pause, BEGIN, words.resume);

  const step = first(current, turn);
  const comeBack = onAutopilot(current);
  if (step && comeBack) return adding(step, comeBack.text);
  return step ?? comeBack ?? { text: words.othersPlay };
}

/**
 * A board's 🙋 is for anyone.
 * @param {Shown[]} messages
 */
function onAutopilot(messages) {
  const away = messages.find((one) => has(one, COME_BACK) && !has(one, HAND));
  return away && tapInPrivate(away, COME_BACK, words.comeBack);
}

/**
 * Each seated person has a copy of the lobby.
 * @param {Workspace} workspace
 * @param {GameMessage[]} copies
 */
function inPrivateLobby(workspace, copies) {
  const [lobby] = copies;
  const { view, message } = lobby;
  const find = (/** @type {RegExp} */ pattern) => buttons(view, message, pattern)[0];
  const [invite, computer] = [find(INVITE), find(COMPUTER)];
  const isReady = find(BEGIN) && (!computer || seatsOn(message).length >= FEWEST_PLAYERS);
  if (isReady) return tapInPrivate(lobby, BEGIN, words.beginInPrivate);
  const standing = workspace.people.filter(({ id }) => !copies.some((copy) => copy.view.chat.id === id));
  if (!invite || !standing.length) return tapInPrivate(lobby, COMPUTER, words.addComputer);

  const { elsewhere } = workspace;
  const sent = gameMessages(elsewhere).findLast((one) => one.lobby === lobby.lobby);
  const [join] = sent ? buttons(elsewhere, sent.message, JOIN) : [];
  if (!join) {
    const text = words.invite(view.chat.title, invite.textContent, computer.textContent);
    return { text, view, targets: [invite, computer] };
  }
  const step = standing.includes(workspace.actor)
    ? { text: words.acceptAs(workspace.actor.title, join.textContent), targets: [join] }
    : { text: words.switchToAccept(standing[0].title), targets: [workspace.actorsElsewhere.of(standing[0])] };
  return adding({ ...step, view: elsewhere }, words.orComputer(view.chat.title, computer.textContent));
}

/**
 * @param {Workspace} workspace
 * @returns {Step}
 */
function inGroup(workspace) {
  const view = workspace.group;
  const said = view.chat.messages.filter(({ fromBot, viaBot }) => fromBot && !viaBot);
  // The newest message that belongs to the game decides; settings and notices are passed over.
  for (const message of said.toReversed()) {
    const find = (/** @type {RegExp} */ pattern) => buttons(view, message, pattern)[0];
    if (find(HAND)) return find(BEGIN) ? tap(view, find(BEGIN), words.tapInGroup) : { text: words.watch };
    if (find(DUEL) && find(COMPUTER)) return tap(view, find(DUEL), words.tapInGroup);
    if (find(REMATCH)) return tap(view, find(REMATCH), words.again);
    if (find(JOIN) && find(IN_A_LOBBY)) return inLobby(workspace, message, find(JOIN), find(BEGIN));
    if (find(NEW_GAME)) return tap(view, find(NEW_GAME), words.tapInGroup);
  }
  return { text: said.length ? words.watch : words.waitForBot };
}

/**
 * @param {Workspace} workspace
 * @param {Message} message
 * @param {HTMLElement} join
 * @param {HTMLElement | undefined} begin
 */
function inLobby(workspace, message, join, begin) {
  const view = workspace.group;
  const splits = buttons(view, message, SPLIT);
  if (splits.length) return { text: words.split, view, targets: splits };
  const seats = seatsOn(message);
  if (begin && seats.length >= FEWEST_PLAYERS) return tap(view, begin, words.begin);
  const standing = workspace.people.filter(({ title }) => !seats.some((seat) => isNamed(seat, title)));
  if (!standing.length || standing.includes(workspace.actor)) {
    return tap(view, join, (label) => words.joinAs(workspace.actor.title, label));
  }
  return { text: words.switchTo(standing[0].title), view, targets: [workspace.actors.of(standing[0])] };
}

/** @param {Message} lobby */
function seatsOn(lobby) {
  return plainText(lobby.spans).split("\n").filter((line) => SEAT.test(line));
}

/**
 * The bot shortens a long name and drops its invisible marks, so only its first letters count.
 * @param {string} seat
 * @param {string} name
 */
function isNamed(seat, name) {
  /** @param {string} text */
  const letters = (text) => text.replace(/\P{L}/gu, "");
  return letters(seat).startsWith(letters(name).slice(0, 8));
}

/**
 * @param {ChatView} view
 * @param {HTMLElement} button
 * @param {(label: string) => string} say
 */
function tap(view, button, say) {
  return { text: say(button.textContent), view, targets: [button] };
}

/**
 * @param {Shown} shown
 * @param {RegExp} pattern
 * @param {(name: string, label: string) => string} say
 */
function tapInPrivate({ view, message }, pattern, say) {
  return tap(view, buttons(view, message, pattern)[0], (label) => say(view.chat.title, label));
}

/**
 * @param {Step} step
 * @param {string} sentence
 */
function adding(step, sentence) {
  return { ...step, text: `${step.text} ${sentence}` };
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Step | null | undefined} find
 */
function first(items, find) {
  return items.map(find).find(Boolean);
}

/**
 * @param {Shown} shown
 * @param {RegExp} pattern
 */
function has({ view, message }, pattern) {
  return buttons(view, message, pattern).length > 0;
}

/**
 * @param {ChatView} view
 * @param {Message} message
 * @param {RegExp} pattern
 */
function buttons(view, message, pattern) {
  const drawn = view.messages.get(message.id)?.buttons ?? [];
  return drawn.filter((button) => pattern.test(button.textContent));
}
