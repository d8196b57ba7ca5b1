"""A line of teaching in someone's first three turns, and all through the ladder's first step.

Each is true of the cards before them. `bench/hints.py` checks that its advice wins more games.
"""

from core import Card, Move, View
from core.challenges.terms import LESSON, Climb
from core.lobby import MatchView
from core.moves import Effect
from core.stakes import Stake, stakes
from tg_bot.locales import Language

HINTED_ROUNDS = 3


def hint(match: MatchView, aimed: Card | None, t: Language) -> str | None:
    game = match.game
    is_new = match.seats[game.turn].player.novice and game.round <= HINTED_ROUNDS
    if not (is_new or match.lobby.challenge == Climb(LESSON)):
        return None
    return "💡 " + (_for_aiming(game, aimed, t) if aimed else _for_choosing(game, t))


def _for_choosing(game: View, t: Language) -> str:
    if game.round > HINTED_ROUNDS:
        return _for_the_position(game, t)
    goal = game.rules.goal
    return (
        t("Tap a card to play it. A 🎒 item goes on your table: collect {n} and you win.", n=goal),
        t("A 🧟 zombie goes to another player. Anyone with {n} turns into a zombie.", n=goal),
        t("An item and a zombie with the same symbol cancel each other."),
    )[game.round - 1]


def _for_the_position(game: View, t: Language) -> str:
    at_stake = {stake for move in game.legal_moves for stake in stakes(game, move)}
    lessons = {
        Stake.WINS: t("The card marked 🏁 wins you the game."),
        Stake.STOPS: t("A rival is one item from escaping. A card marked 🛑 stops them."),
        Stake.SAVES: t("One more zombie would turn you. A card marked 🛡 drives one off."),
        Stake.TURNS: t("A card marked ☠️ turns a rival into a zombie. Use it on one who is ahead."),
    }
    usual = t(
        "If a zombie can take an item from someone ahead of you, send it. If not, play an item."
    )
    return next((lesson for stake, lesson in lessons.items() if stake in at_stake), usual)


def _for_aiming(game: View, card: Card, t: Language) -> str:
    if not card.is_zombie:
        return t("An item helps whoever gets it, so choose with care.")
    if not card.opposite:
        return t("Nothing drives off the 🪳 Cockroaches.")
    if any(game.effect(Move(card, target)) is Effect.CANCELS for target in game.targets(card)):
        return t("Send it to whoever has {symbol}, and they lose that item.", symbol=card.symbol)
    return t("Only {symbol} can drive this zombie off.", symbol=card.symbol)
