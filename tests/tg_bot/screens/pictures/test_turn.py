from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from core import Card, HouseRules, Table, new_game, view
from core.cards import ITEMS, ZOMBIES
from tests.support.looking import cards_in, hand_in
from tg_bot.locales import codes, language
from tg_bot.screens.pictures import Nameplate, draw_board, draw_hand, draw_turn, hand
from tg_bot.screens.pictures.art.cards import CardSize, chip
from tg_bot.screens.pictures.canvas import Box

ENGLISH = language("en")
FAMILY = [Nameplate(f"Großmutter Константиновна {number}") for number in range(7)]
FULL = [Table((ITEMS * 2)[n : n + 4], (ZOMBIES * 2)[n + 5 : n + 9]) for n in range(7)]
HAND = (Card.RAT, Card.BONE, Card.EXTINGUISHER, Card.RAT, Card.COCKROACHES)


def mine(*tables, hand=HAND, **details):
    game = new_game(len(tables), seed=1, rules=HouseRules(duel=len(tables) == 2), first=0)
    return replace(view(game, 0), tables=tables, hand=hand, drawn=hand[-1], **details)


def drawn(seen, t=ENGLISH):
    return draw_turn(seen, FAMILY, t)


@pytest.mark.parametrize("players", range(2, 8))
@pytest.mark.parametrize("code", codes())
def test_the_fullest_turn_suits_a_phone(players, code):
    picture = drawn(mine(*FULL[:players]), language(code))
    width, height = Image.open(BytesIO(picture)).size
    cards = hand.places(5, Box(0, 0, width, height))

    assert len(picture) <= 150_000 and height <= (1.25 if players > 5 else 1.05) * width
    assert all(card.width * 360 / width >= 60 for card in cards)
    assert cards[0].left > 0 and cards[-1].right < width and len(hand_in(picture)) == 5


def test_the_hand_lies_items_first_and_a_card_that_cannot_be_played_is_dimmed():
    seen = mine(Table((Card.BONE,)), Table((), (Card.COCKROACHES,)), None)
    assert cards_in(drawn(seen)) == [
        (Card.BONE, True),
        (Card.EXTINGUISHER, False),
        (Card.RAT, False),
        (Card.RAT, False),
        (Card.COCKROACHES, True),
    ]


@pytest.mark.parametrize("card", Card)
def test_a_zombie_player_sees_the_card_that_they_drew(card):
    assert cards_in(drawn(mine(None, Table(), Table(), hand=(card,)))) == [(card, False)]


def test_the_new_card_and_every_table_show():
    seen = mine(*FULL[:3])
    others = [replace(seen, drawn=None), replace(seen, drawn=Card.BONE)]
    others += [mine(*FULL[:seat], FULL[6], *FULL[seat + 1 : 3]) for seat in range(3)]
    assert len({drawn(one) for one in (seen, *others)}) == 6


def test_the_deal_shows_the_hand_and_a_board_shows_none():
    game = new_game(3, seed=1, first=0)
    assert hand_in(draw_hand(view(game, 1), ENGLISH)) == view(game, 1).sorted_hand
    assert hand_in(draw_board(view(game), FAMILY[:3], ENGLISH)) == []
    with pytest.raises(ValueError, match="spectator"):
        drawn(view(game))


@pytest.mark.parametrize("card", [card for card in Card if card.is_zombie and card.opposite])
def test_a_zombie_on_a_slim_table_looks_nothing_like_its_item(card):
    size, middle = CardSize(75, 65), (25, 20, 55, 50)
    zombie, item = (chip(one, size).crop(middle).convert("RGB") for one in (card, card.opposite))
    assert sum(ImageStat.Stat(ImageChops.difference(zombie, item)).mean) > 100
