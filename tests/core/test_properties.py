"""What holds at every step of whole games, played at random from fixed seeds."""

import copy
from collections import Counter
from dataclasses import fields, replace
from functools import cache
from itertools import product

import pytest
from pydantic import TypeAdapter

from core import (
    Card,
    Game,
    HouseRules,
    IllegalMove,
    Move,
    View,
    call_helicopter,
    legal_moves,
    new_game,
    play,
    replay,
    view,
)
from core.cards import DECK
from core.chance import roll, shuffled
from core.rules import can_call_helicopter

GAMES = 12
LONGER_THAN_ANY_GAME = 1000
KINDS = {
    **{f"{players} players": (players, HouseRules()) for players in range(3, 8)},
    "helicopter": (7, HouseRules(helicopter=True)),
    "quick": (5, HouseRules(quick=True)),
    "duel": (2, HouseRules(duel=True)),
}


@cache
def states_of(players, rules, seed):
    states = [game := new_game(players, seed, rules)]
    while not game.outcome and len(states) < LONGER_THAN_ANY_GAME:
        if seed % 2 and can_call_helicopter(game):
            game, _ = call_helicopter(game)
        else:
            moves = legal_moves(game)
            game, _ = play(game, moves[roll(len(moves), seed, f"test {len(states)}")])
        states.append(game)
    return states


@pytest.fixture(params=KINDS.values(), ids=KINDS)
def games(request):
    return [states_of(*request.param, seed) for seed in range(GAMES)]


@pytest.fixture
def states(games):
    return [game for states in games for game in states]


def test_all_63_cards_are_always_somewhere(states):
    for game in states:
        on_tables = [table.items + table.zombies for table in game.tables if table]
        places = [game.deck, game.discard, game.face_down, *game.hands, *on_tables]
        assert Counter(card for place in places for card in place) == Counter(DECK)


def test_no_table_holds_a_duplicate_or_a_matching_pair(states):
    for table in {table for game in states for table in game.tables if table}:
        symbols = [card.symbol for card in table.items + table.zombies]
        assert len(symbols) == len(set(symbols))


def test_the_seat_on_turn_always_has_a_move(states):
    for game in states:
        assert bool(legal_moves(game)) == (game.outcome is None)
        assert view(game, game.turn).legal_moves == legal_moves(game)


def test_every_game_ends_with_a_survivor_as_its_winner(games):
    for *_, end in games:
        assert end.outcome
        assert end.tables[end.outcome.winner] is not None


def with_other_secrets(game, seat):
    """The same game, but for everything that `seat` has no right to know."""
    others = [other for other in range(game.players) if other != seat]
    hidden = [*game.deck, *game.face_down, *(card for s in others for card in game.hands[s])]
    cards = iter(shuffled(hidden, game.seed, "other secrets"))

    def redealt(place):
        return tuple(next(cards) for _ in place)

    hands = tuple(redealt(hand) if s in others else hand for s, hand in enumerate(game.hands))
    return replace(
        game,
        seed=game.seed + 1,
        hands=hands,
        deck=redealt(game.deck),
        face_down=redealt(game.face_down),
        drawn=game.drawn and hands[game.turn][-1],
    )


def test_no_view_depends_on_another_hand_the_deck_or_the_seed(states):
    for game in states[::3]:
        for seat in (None, *range(game.players)):
            assert view(with_other_secrets(game, seat), seat) == view(game, seat)


def test_a_view_has_no_room_for_secrets():
    secrets = {"seed", "hands", "deck", "face_down"}
    assert secrets <= {field.name for field in fields(Game)}
    assert not secrets & {field.name for field in fields(View)}


def test_seed_and_moves_replay_every_state(games):
    for states in games:
        assert [game for game, _ in replay(states[-1])] == states


def test_a_game_survives_being_stored_as_json(states):
    stored = TypeAdapter(Game)
    for game in states[::5]:
        assert stored.validate_json(stored.dump_json(game)) == game


def test_an_illegal_move_raises_a_named_error_and_changes_nothing(games):
    for game in [*games[0][::4], games[0][-1]]:
        before = copy.deepcopy(game)
        every_move = {Move(*pair) for pair in product(Card, range(-1, game.players + 1))}
        for move in every_move - set(legal_moves(game)):
            with pytest.raises(IllegalMove) as refusal:
                play(game, move)
            assert refusal.type is not IllegalMove
        assert game == before
