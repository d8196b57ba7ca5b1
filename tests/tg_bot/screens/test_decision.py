"""What a turn's buttons and hints say."""

from dataclasses import replace

import pytest

from core import Card
from core.events import Discarded
from core.lobby import intents, match_view
from tests.core.lobbies import ANN, BOB, CAT, DAN, do, playing
from tests.core.positions import FOUR_ITEMS, FOUR_ZOMBIES, ZOMBIE, position, table
from tg_bot.locales import language
from tg_bot.screens.tables import short_names
from tg_bot.screens.turn import turn

NEARLY_SAFE = table(Card.UMBRELLA, *FOUR_ITEMS[:3])
ASKS = "A long game?"


def lobby_at(*hand, chosen=None, players=3, **details):
    lobby = playing(replace(ANN, novice=True), *(BOB, CAT, DAN)[: players - 1])
    game = position(*hand, players=players, **details)
    match = replace(lobby.match, game=game, turn=replace(lobby.match.turn, chosen=chosen))
    return replace(lobby, match=match)


def shown(lobby):
    return turn(match_view(lobby, 0), language("en"))


def labels(*hand, **details):
    *rows, _ = shown(lobby_at(*hand, **details)).keyboard  # the last has ⋯
    return [button.text for row in rows for button in row]


def test_with_two_rivals_about_to_escape_the_card_that_stops_one_says_so():
    tables = {1: NEARLY_SAFE, 2: table(*FOUR_ITEMS)}
    assert labels(Card.RAT, Card.PIGEON, Card.MINER, Card.APPLE, tables=tables) == [
        "🎒🍏 Apple",
        "🧟🧀 Rat…",
        "🧟🌂 Pigeon · 🛑 stops Bob…",
        "🧟🔦 Miner · 🛑 stops Bob / Cat…",
    ]
    assert labels(Card.PIGEON, chosen=Card.PIGEON, tables=tables) == [
        "🎯 Bob · 🛑 loses 🌂 · 4→3",
        "🎯 Cat · 🧟 0→1",
        "↩️ Back",
    ]


@pytest.mark.parametrize(
    ("card", "tables", "label"),
    [
        (Card.DOG, {1: table(*FOUR_ZOMBIES)}, "🧟🦴 Dog · ☠️ turns Bob…"),
        (Card.DOG, {1: table(*FOUR_ZOMBIES, *FOUR_ITEMS)}, "🧟🦴 Dog · 🛑☠️ turns Bob…"),
        (Card.DOG, {1: table(*FOUR_ZOMBIES), 2: ZOMBIE}, "🧟🦴 Dog · ☠️ turns Bob · 🏁 you win!"),
        (Card.PIGEON, {1: NEARLY_SAFE, 2: ZOMBIE}, "🧟🌂 Pigeon · 🛑 stops Bob"),
        (
            Card.PIGEON,
            {1: table(Card.UMBRELLA), 2: ZOMBIE},
            "🧟🌂 Pigeon → Bob · loses 🌂 · 1→0",
        ),
        (Card.CHEESE, {0: table(*FOUR_ZOMBIES)}, "🎒🧀 Cheese · 🛡 saves you from the Rat"),
        (Card.CHEESE, {0: table(Card.RAT, *FOUR_ITEMS)}, "🎒🧀 Cheese · drives off the Rat"),
        (Card.CHEESE, {0: table(*FOUR_ITEMS)}, "🎒🧀 Cheese · 🏁 you escape!"),
    ],
)
def test_a_cards_button_says_what_is_at_stake(card, tables, label):
    assert labels(card, tables=tables) == [label]


def test_long_names_and_two_stakes_still_fit_one_line():
    names = ("Александра Константиновна", "Wolfeschlegelsteinhausen")
    lobby = playing(ANN, replace(BOB, name=names[0]), replace(CAT, name=names[1]))
    game = position(Card.MINER, tables={1: NEARLY_SAFE, 2: table(*FOUR_ZOMBIES)})
    (button,), _ = shown(replace(lobby, match=replace(lobby.match, game=game))).keyboard
    assert button.text == "🧟🔦 Miner · 🛑 Александра ☠️ Wolfeschleg…"


def test_two_who_share_a_first_name_keep_their_whole_names():
    annas = replace(BOB, name="Anna Smirnova"), replace(CAT, name="Anna Kuznetsova")
    seen = match_view(playing(ANN, *annas))
    assert short_names(seen, language("en")) == ["Ann", "Anna Smirnova", "Anna Kuznetsova"]


def test_a_zombie_player_sees_what_an_item_would_do_for_each():
    tables = {0: ZOMBIE, 1: table(*FOUR_ITEMS), 2: table(Card.DOG), 3: table(Card.BAT)}
    assert labels(Card.BONE, tables=tables, players=4) == [
        "🎯 Bob · escapes and wins",
        "🎯 Cat · drives off the Dog",
        "🎯 Dan · 🎒 1→2",
    ]


@pytest.mark.parametrize(
    ("card", "tables", "hint"),
    [
        (Card.COCKROACHES, {1: NEARLY_SAFE}, "Nothing drives off the 🪳 Cockroaches."),
        (Card.PIGEON, {1: NEARLY_SAFE}, "Send it to whoever has 🌂, and they lose that item."),
        (Card.RAT, {1: NEARLY_SAFE}, "Only 🧀 can drive this zombie off."),
        (Card.BONE, {0: ZOMBIE}, "An item helps whoever gets it, so choose with care."),
    ],
)
def test_a_newcomers_hint_is_true_of_the_card_that_they_aim(card, tables, hint):
    assert shown(lobby_at(card, chosen=card, tables=tables)).html.endswith(f"💡 {hint}")


def test_the_helicopter_vote_is_put_at_round_12_and_every_sixth_after():
    turns = {n: shown(lobby_at(Card.BONE, turns_taken=3 * (n - 1))) for n in range(1, 32)}
    assert [n for n, one in turns.items() if ASKS in one.html] == [12, 18, 24, 30]
    assert min(n for n, one in turns.items() if "🚁" in str(one.keyboard)) == 12


def test_whoever_had_no_move_in_that_round_is_asked_next_and_whoever_has_voted_is_not():
    idle = lobby_at(Card.BONE, turns_taken=3 * 12, recent=(Discarded(0, Card.RAT),))
    assert ASKS in shown(idle).html
    assert ASKS not in shown(do(idle, ANN, intents.VoteForHelicopter())).html
