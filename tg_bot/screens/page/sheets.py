"""The frames that a page gets when it asks: the rules, a replay, and its reader's games."""

from collections.abc import Iterable

from core import Event, HouseRules
from core.lobby import MatchView
from tg_bot.locales import Language
from tg_bot.screens.board import status
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.names import title_of
from tg_bot.screens.page import cards, waiting
from tg_bot.screens.page.frames import GameRow, Rules, Step
from tg_bot.screens.page.sight import Sight
from tg_bot.screens.rules import credit, fine_print, in_four_lines
from tg_bot.screens.tables import seat_names


def rules(chosen: HouseRules, t: Language) -> Rules:
    in_force = (rule for rule in house_rules(chosen, t) if rule.is_on)
    return Rules(
        type="rules",
        basics=in_four_lines(chosen.goal, t),
        details=fine_print(chosen, t),
        house_rules=[f"{rule.label}: {rule.meaning}" for rule in in_force],
        credit=credit(t),
    )


def step(match: MatchView, events: Iterable[Event], t: Language) -> Step:
    names = seat_names(match, t)
    happenings = [cards.happening(event, names, t) for event in events]
    return Step(board=cards.board(match, names), happenings=happenings)


def game_row(sight: Sight, t: Language) -> GameRow:
    if sight.is_on_turn:
        words = t("Your turn")
    elif place := waiting.own_place(sight, t):
        words = place
    elif sight.match:
        words = status(sight.match, seat_names(sight.match, t), t)
    else:
        words = waiting.lobby_status(sight, t)
    title = title_of(sight.lobby, t)
    return GameRow(game=sight.code, title=title, status=words, is_my_turn=sight.is_on_turn)
