"""R1-R10: the rules in the box."""

import pytest

from core import Card, Move, Outcome, Table, Victory, legal_moves, new_game, play, view
from core.errors import AlreadyOnTable, CardNotInHand, GameOver, WrongPlayerCount, WrongTarget
from core.events import Discarded, HandShown, Played, Turned, Won
from tests.core.positions import FOUR_ITEMS, FOUR_ZOMBIES, ZOMBIE, position, table


@pytest.mark.parametrize("players", range(3, 8))
def test_r1_everyone_is_dealt_four_cards_and_the_first_player_draws_a_fifth(players):
    game = new_game(players, seed=1, first=0)
    assert [len(hand) for hand in game.hands] == [5] + [4] * (players - 1)
    assert len(game.deck) == 63 - 4 * players - 1


@pytest.mark.parametrize("players", [-1, 0, 1, 2, 8])
def test_r1_too_few_or_too_many_cannot_play(players):
    with pytest.raises(WrongPlayerCount):
        new_game(players, seed=1)


def test_r1_each_game_is_shuffled_anew():
    assert new_game(4, seed=1).deck != new_game(4, seed=2).deck


def test_r1_a_player_sees_their_own_hand_and_a_spectator_sees_none():
    game = position(Card.BONE, hands={1: [Card.DOG]}, drawn=Card.BONE)
    assert (view(game, 0).hand, view(game, 0).drawn) == ((Card.BONE,), Card.BONE)
    assert (view(game, 1).hand, view(game, 1).drawn) == ((Card.DOG,), None)
    assert (view(game).hand, view(game).drawn) == ((), None)


def test_r2_tables_start_empty():
    assert new_game(3, seed=1).tables == (Table(), Table(), Table())


def test_r2_everyone_sees_the_items_and_zombies_on_a_table():
    game = position(Card.BONE, tables={1: table(Card.BAT, Card.RAT)})
    for seat in (0, 1, 2, None):
        assert view(game, seat).tables[1] == Table(items=(Card.BAT,), zombies=(Card.RAT,))


def test_r3_anyone_may_start_and_turns_go_round_in_seat_order():
    game, turns = new_game(4, seed=1, first=2), []
    for _ in range(6):
        turns.append(game.turn)
        game, _ = play(game, legal_moves(game)[0])
    assert turns == [2, 3, 0, 1, 2, 3]


@pytest.mark.parametrize("first", [-1, 4])
def test_r3_an_empty_chair_cannot_start(first):
    with pytest.raises(WrongPlayerCount):
        new_game(4, seed=1, first=first)


def test_r3_only_the_player_on_turn_has_moves():
    game = position(Card.BONE)
    assert view(game, 0).legal_moves == (Move(Card.BONE, 0),)
    assert view(game, 1).legal_moves == view(game).legal_moves == ()


def test_r4_a_turn_begins_with_the_top_card_of_the_deck():
    game = position(Card.BONE, hands={1: [Card.RAT]}, deck=[Card.APPLE, Card.BAT])
    game, _ = play(game, Move(Card.BONE, 0))
    assert game.drawn is Card.APPLE
    assert game.hands[1] == (Card.RAT, Card.APPLE)
    assert game.deck == (Card.BAT,)


def test_r4_one_card_leaves_the_hand_for_the_table():
    game, events = play(position(Card.BONE, Card.BONE, Card.DOG), Move(Card.BONE, 0))
    assert game.hands[0] == (Card.BONE, Card.DOG)
    assert game.tables[0] == table(Card.BONE)
    assert events == (Played(0, Card.BONE, 0),)


def test_r4_an_item_is_for_yourself_and_a_zombie_for_anyone_else():
    game = position(Card.BONE, Card.DOG, Card.DOG)
    assert legal_moves(game) == (Move(Card.BONE, 0), Move(Card.DOG, 1), Move(Card.DOG, 2))


@pytest.mark.parametrize(
    "move", [Move(Card.BONE, 1), Move(Card.DOG, 0), Move(Card.DOG, 3), Move(Card.DOG, -1)]
)
def test_r4_a_card_sent_to_the_wrong_seat_is_refused(move):
    with pytest.raises(WrongTarget):
        play(position(Card.BONE, Card.DOG), move)


def test_r4_you_cannot_play_a_card_that_you_do_not_hold():
    with pytest.raises(CardNotInHand):
        play(position(Card.BONE), Move(Card.BAT, 0))


def test_r5_a_bone_drives_off_the_dog():
    game = position(Card.BONE, tables={0: table(Card.DOG, Card.RAT)})
    game, events = play(game, Move(Card.BONE, 0))
    assert game.tables[0] == table(Card.RAT)
    assert sorted(game.discard) == [Card.BONE, Card.DOG]
    assert events == (Played(0, Card.BONE, 0, cancelled=True),)


def test_r5_the_dog_runs_off_with_a_bone():
    game = position(Card.DOG, tables={1: table(Card.BONE, Card.BAT)})
    game, _ = play(game, Move(Card.DOG, 1))
    assert game.tables[1] == table(Card.BAT)
    assert sorted(game.discard) == [Card.BONE, Card.DOG]


def test_r5_a_bone_does_nothing_to_a_dog_on_another_table():
    game, _ = play(position(Card.BONE, tables={1: table(Card.DOG)}), Move(Card.BONE, 0))
    assert game.tables[:2] == (table(Card.BONE), table(Card.DOG))


@pytest.mark.parametrize("move", [Move(Card.BONE, 0), Move(Card.RAT, 1)])
def test_r6_a_table_takes_no_second_copy(move):
    game = position(Card.BONE, Card.RAT, tables={0: table(Card.BONE), 1: table(Card.RAT)})
    assert legal_moves(game) == (Move(Card.RAT, 2),)
    with pytest.raises(AlreadyOnTable):
        play(game, move)


def test_r7_a_hand_with_nothing_to_play_is_shown_and_swapped_for_five_new_cards():
    fresh = (Card.APPLE, Card.CHEESE, Card.DOG, Card.RAT, Card.CHEF)
    game = position(
        Card.BONE,
        tables={1: table(Card.BAT, Card.TICKET)},
        hands={1: [Card.BAT, Card.BAT]},
        deck=[Card.TICKET, *fresh],
    )
    game, events = play(game, Move(Card.BONE, 0))
    assert events[1:] == (HandShown(1, (Card.BAT, Card.BAT, Card.TICKET)),)
    assert view(game).discard == (Card.BAT, Card.BAT, Card.TICKET)
    assert (game.turn, game.hands[1], game.drawn) == (1, fresh, None)


def test_r7_one_playable_card_keeps_the_hand_secret():
    game = position(Card.BONE, tables={1: table(Card.BAT)}, hands={1: [Card.BAT]}, deck=[Card.DOG])
    game, events = play(game, Move(Card.BONE, 0))
    assert events == (Played(0, Card.BONE, 0),)
    assert game.hands[1] == (Card.BAT, Card.DOG)


def test_r8_the_fifth_item_escapes_however_many_zombies_are_near():
    game = position(Card.BONE, tables={0: table(*FOUR_ITEMS, *FOUR_ZOMBIES)})
    game, events = play(game, Move(Card.BONE, 0))
    assert game.outcome == Outcome(0, Victory.ESCAPED)
    assert events[-1] == Won(game.outcome)


def test_r8_four_items_are_not_enough():
    game, _ = play(position(Card.BONE, tables={0: table(*FOUR_ITEMS[:3])}), Move(Card.BONE, 0))
    assert game.outcome is None


def test_r8_nobody_plays_after_the_escape():
    game = position(Card.BONE, Card.DOG, tables={0: table(*FOUR_ITEMS)})
    game, _ = play(game, Move(Card.BONE, 0))
    assert legal_moves(game) == view(game, 0).legal_moves == ()
    with pytest.raises(GameOver):
        play(game, Move(Card.DOG, 1))


def test_r9_the_fifth_zombie_turns_a_survivor_who_loses_hand_and_table():
    game = position(Card.DOG, tables={2: table(*FOUR_ZOMBIES, Card.BAT)}, hands={2: [Card.APPLE]})
    game, events = play(game, Move(Card.DOG, 2))
    assert events[1:] == (Turned(2),)
    assert (game.tables[2], game.hands[2], game.outcome) == (ZOMBIE, (), None)
    assert sorted(view(game).discard) == sorted([*FOUR_ZOMBIES, Card.DOG, Card.BAT])
    assert game.face_down == (Card.APPLE,)


def test_r9_four_zombies_are_not_enough():
    game, _ = play(position(Card.DOG, tables={2: table(*FOUR_ZOMBIES[:3])}), Move(Card.DOG, 2))
    assert game.tables[2] == table(*FOUR_ZOMBIES[:3], Card.DOG)


def test_r9_a_zombie_player_has_no_table_to_play_on():
    with pytest.raises(WrongTarget):
        play(position(Card.DOG, tables={1: ZOMBIE}), Move(Card.DOG, 1))


@pytest.mark.parametrize("card", [Card.APPLE, Card.RAT])
def test_r10_a_zombie_player_draws_one_card_and_gives_it_to_any_survivor(card):
    game, _ = play(position(Card.BONE, tables={1: ZOMBIE}, deck=[card]), Move(Card.BONE, 0))
    assert (game.turn, game.hands[1]) == (1, (card,))
    assert legal_moves(game) == (Move(card, 0), Move(card, 2))


def test_r10_a_card_that_fits_no_table_is_discarded_and_the_turn_passes():
    game = position(
        Card.BONE, tables={1: ZOMBIE, 2: table(Card.BONE)}, deck=[Card.BONE, Card.APPLE]
    )
    game, events = play(game, Move(Card.BONE, 0))
    assert events[1:] == (Discarded(1, Card.BONE),)
    assert (game.turn, game.hands[1], game.discard) == (2, (), (Card.BONE,))
