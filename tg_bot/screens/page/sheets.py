"""The frames that a page gets when it asks: the rules, a replay, a panel, its reader's games."""

from collections.abc import Iterable

from core import Event, HouseRules
from core.lobby import MatchView
from tg_bot.locales import Language
from tg_bot.screens import terms as leaflets
from tg_bot.screens.board import status
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.layout import Row, keyboard, plain
from tg_bot.screens.names import title_of
from tg_bot.screens.page import cards, waiting
from tg_bot.screens.page.frames import GameRow, Leaflet, Offer, Rules, Step
from tg_bot.screens.page.player_view import PlayerView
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


def leaflet(card: leaflets.Leaflet, t: Language) -> Leaflet:
    paragraphs = [[plain(line) for line in lines if line] for lines in card.paragraphs]
    if card.next_deal_at:
        paragraphs.append([leaflets.next_deal("{time}", t)])
    return Leaflet(
        type="leaflet",
        name=card.opened_by,
        title=card.title,
        paragraphs=paragraphs,
        rows=offer_rows(card.rows),
        next_deal_at=card.next_deal_at,
        is_pending=card.is_pending,
    )


def offer_rows(rows: Iterable[Row]) -> list[list[Offer]]:
    return [
        [Offer(label=b.text, press=b.data, link=b.url, is_primary=bool(b.style)) for b in row]
        for row in keyboard(rows)
    ]


def game_row(player_view: PlayerView, t: Language) -> GameRow:
    if player_view.is_on_turn:
        words = t("Your turn")
    elif place := waiting.own_place(player_view, t):
        words = place
    elif player_view.match:
        words = status(player_view.match, seat_names(player_view.match, t), t)
    else:
        words = waiting.lobby_status(player_view, t)
    title = title_of(player_view.lobby, t)
    return GameRow(
        game=player_view.code, title=title, status=words, is_my_turn=player_view.is_on_turn
    )
