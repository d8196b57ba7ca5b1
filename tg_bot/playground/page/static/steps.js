// Works out the next step from what is on screen. This is all that the page knows of the game:
// the emoji that lead its buttons, and that a lobby numbers its seats.

import { plainText } from "./spans.js";
import { words } from "./words.js";

const NEW_GAME = /^🎲/u;
const JOIN = /^✋/u;
const BEGIN = /^▶/u;
const HAND = /^👀/u;
const CARD = /^(🎒|🧟)/u;
const TARGET = /^🎯/u;
const REMATCH = /^🔁/u;
const SEAT = /^\d+\. /;
const FEWEST_PLAYERS = 3;
// A reminder or some other notice may follow the message that holds the turn.
const RECENT = 6;

/** The step's `text` and, if there is something to tap, its `view` and `targets`. */
export function nextStep(stage) {
  const privateViews = [...stage.views.values()].filter((view) => view.chat.private);
  return privateViews.map(turn).find(Boolean) ?? inGroup(stage);
}

function turn(view) {
  for (const message of view.chat.messages.slice(-RECENT).reverse()) {
    for (const [pattern, say] of [[TARGET, words.pickTarget], [CARD, words.pickCard]]) {
      const targets = buttons(view, message, pattern);
      if (targets.length) return { text: say(view.chat.title), view, targets };
    }
  }
  return null;
}

function inGroup(stage) {
  const view = stage.group;
  const said = view.chat.messages.filter(({ fromBot }) => fromBot);
  // The newest message that belongs to the game decides; settings and notices are passed over.
  for (const message of said.toReversed()) {
    const find = (pattern) => buttons(view, message, pattern)[0];
    if (find(HAND)) return find(BEGIN) ? tap(view, find(BEGIN), words.tapInGroup) : { text: words.watch };
    if (find(REMATCH)) return tap(view, find(REMATCH), words.again);
    if (find(JOIN) && find(BEGIN)) return inLobby(stage, message, find(JOIN), find(BEGIN));
    if (find(NEW_GAME)) return tap(view, find(NEW_GAME), words.tapInGroup);
  }
  return { text: said.length ? words.watch : words.waitForBot };
}

function inLobby(stage, message, join, begin) {
  const view = stage.group;
  const seats = plainText(message.spans).split("\n").filter((line) => SEAT.test(line));
  if (seats.length >= FEWEST_PLAYERS) return tap(view, begin, words.begin);
  const standing = stage.people.filter(({ title }) => !seats.some((seat) => isNamed(seat, title)));
  if (!standing.length || standing.includes(stage.actor)) {
    return tap(view, join, (label) => words.joinAs(stage.actor.title, label));
  }
  return { text: words.switchTo(standing[0].title), view, targets: [stage.actors.of(standing[0])] };
}

/** The bot shortens a long name and drops its invisible marks, so only its first letters count. */
function isNamed(seat, name) {
  const letters = (text) => text.replace(/\P{L}/gu, "");
  return letters(seat).startsWith(letters(name).slice(0, 8));
}

function tap(view, button, say) {
  return { text: say(button.textContent), view, targets: [button] };
}

function buttons(view, message, pattern) {
  return view.messages.get(message.id).buttons.filter((button) => pattern.test(button.textContent));
}
