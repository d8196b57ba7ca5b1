// Works out the next step from what is on screen. This is all that the page knows of the game:
// the emoji that lead its buttons, and that a lobby numbers its seats.

import { plainText } from "./spans.js";
import { words } from "./words.js";

const NEW_GAME = /^🎲/u;
const JOIN = /^✋/u;
const BEGIN = /^▶/u;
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
  const message = view.chat.messages.findLast(({ keyboard }) => keyboard.length);
  if (!message) {
    return { text: view.chat.messages.some(({ fromBot }) => fromBot) ? words.watch : words.waitForBot };
  }
  const [[join], [begin], [rematch], [newGame]] = [JOIN, BEGIN, REMATCH, NEW_GAME].map((pattern) =>
    buttons(view, message, pattern),
  );
  const tap = (button, say) => ({ text: say(button.textContent), view, targets: [button] });
  if (rematch) return tap(rematch, words.again);
  if (newGame) return tap(newGame, words.tapInGroup);
  if (!join || !begin) return { text: words.watch };

  const seats = plainText(message.spans).split("\n").filter((line) => SEAT.test(line));
  const standing = stage.people.filter(({ title }) => !seats.some((seat) => seat.includes(title)));
  if (seats.length >= FEWEST_PLAYERS) return tap(begin, words.begin);
  if (!standing.length || standing.includes(stage.actor)) {
    return tap(join, (label) => words.joinAs(stage.actor.title, label));
  }
  return { text: words.switchTo(standing[0].title), view, targets: [stage.actors.of(standing[0])] };
}

function buttons(view, message, pattern) {
  return view.messages.get(message.id).buttons.filter((button) => pattern.test(button.textContent));
}
