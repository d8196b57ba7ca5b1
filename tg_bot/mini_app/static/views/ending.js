// Between two games: who won the last, and who has gathered for the next.

/** @import { App } from "../app.js" */
/** @import { Result, ScoreRow, State } from "../frames.js" */

import { h } from "../dom.js";
import { t } from "../words.js";
import { face } from "./card.js";
import { homeButton } from "./home.js";
import { besideToken, button, isFeast, list, token } from "./parts.js";
import { poster } from "./splash.js";
import { countdown, otherGames, queue } from "./waiting.js";

const LEFT_BEHIND = ["chef", "dog", "bride", "miner"];

/**
 * It lies over the last board.
 * @param {App} app
 * @param {State} state
 */
export function ending(app, state) {
  const { gathering, result, line } = state;
  const hasPlayed = state.seat !== null; // then their ending comes before a long line
  return h(
    "div.ending",
    { key: Boolean(gathering), tabindex: 0 },
    !result && !line && poster(),
    gathering && result && h("h2.last-winner", {}, result.headline),
    gathering && countdown(app),
    gathering && h("ul.gathering", {}, gathering.players.map(playerRow)),
    !hasPlayed && queue(line),
    otherGames(app, state),
    result && resultOf(app, state, result),
    hasPlayed && queue(line),
  );
}

/**
 * @param {string} line
 * @param {number} index
 */
function playerRow(line, index) {
  const vars = { colour: `var(--seat-${index}, var(--mist))` };
  return h("li", { key: index, vars }, line);
}

/**
 * @param {App} app
 * @param {State} state
 * @param {Result} result
 */
function resultOf(app, state, result) {
  const winner = result.winner === null ? undefined : state.board?.seats[result.winner];
  const items = winner?.items ?? [];
  /** @param {Result["turning_point"]} from */
  const replay = (from) => ({ disabled: Boolean(app.trouble), onclick: () => app.askForReplay(from) });
  return h(
    "section.result",
    { "data-result": true, "aria-label": result.headline },
    h(
      "div.finale",
      { classes: { [(isFeast(winner) && result.victory) || "night"]: true } },
      h("div.dawn", {}, h("span.hero"), LEFT_BEHIND.map((card) => h(`span.chaser.is-${card}`))),
      !state.gathering && h("h2", {}, result.headline),
      result.remarks.map((remark) => h("p", {}, remark)),
      items.length > 0 && h("div.spread", {}, items.map(face)),
    ),
    result.score.length > 0 &&
      h(
        "ol.box.score",
        { "aria-label": t("Score") },
        result.score.map((row) => scoreRow(row, result)),
      ),
    list("ul.box.highlights", result.highlights),
    h(
      "div.controls",
      {},
      result.turning_point && button("💡", t("Turning point"), replay(result.turning_point)),
      result.can_replay && button("🎞️", t("Watch the replay"), replay(null)),
      state.board && button("📋", t("Board"), { onclick: () => app.toggle("showsLastBoard") }),
      state.seat !== null && homeButton(app),
    ),
  );
}

/**
 * @param {ScoreRow} row
 * @param {Result} result
 */
function scoreRow({ seat, name, wins, rating, gain }, { winner }) {
  const change = gain ? `${gain > 0 ? "+" : "−"}${Math.abs(gain)}` : "";
  return h(
    "li",
    { key: seat, classes: { won: seat === winner } },
    token(seat, name),
    h("bdi.name", {}, besideToken(name)),
    h("span.wins", {}, wins),
    rating !== null && h("strong.rating", {}, String(rating)),
    rating !== null && h("span.gain", { classes: { up: Number(gain) > 0 } }, change),
  );
}
