"""X1-X7: what the printed rules leave out."""

from collections import Counter

from core import Card, Move, Outcome, Victory, legal_moves, new_game, play
from core.cards import DECK, ITEMS, ZOMBIES
from core.events import HandShown, Passed
from tests.core.positions import FOUR_ITEMS, FOUR_ZOMBIES, ZOMBIE, position, table


def test_x1_the_deck_has_three_each_of_ten_items_and_eleven_zombies():
    assert Counter(DECK) == dict.fromkeys(Card, 3)
    assert (len(DECK), len(ITEMS), len(ZOMBIES)) == (63, 10, 11)


def test_x1_every_zombie_but_the_cockroaches_shares_a_symbol_with_its_item():
    assert {item.opposite for item in ITEMS} == set(ZOMBIES) - {Card.COCKROACHES}
    assert all(item.opposite.opposite is item for item in ITEMS)
    assert all(item.symbol == item.opposite.symbol for item in ITEMS)
    assert len({zombie.symbol for zombie in ZOMBIES}) == 11
    assert Card.COCKROACHES.opposite is None


def test_x2_the_last_survivor_wins_at_once():
    game = position(Card.DOG, tables={1: ZOMBIE, 2: table(*FOUR_ZOMBIES)})
    game, _ = play(game, Move(Card.DOG, 2))
    assert game.outcome == Outcome(0, Victory.LAST_SURVIVOR)


def test_x2_a_zombie_player_who_turns_one_of_the_last_two_makes_the_other_win():
    game = position(Card.DOG, tables={0: ZOMBIE, 2: table(*FOUR_ZOMBIES)})
    game, _ = play(game, Move(Card.DOG, 2))
    assert game.outcome == Outcome(1, Victory.LAST_SURVIVOR)


def test_x3_a_fifth_item_that_drives_off_a_zombie_does_not_escape():
    game, _ = play(
        position(Card.BONE, tables={0: table(*FOUR_ITEMS, Card.DOG)}), Move(Card.BONE, 0)
    )
    assert (game.outcome, game.tables[0]) == (None, table(*FOUR_ITEMS))


def test_x3_a_fifth_zombie_that_meets_its_item_turns_nobody():
    game = position(Card.DOG, tables={1: table(*FOUR_ZOMBIES, Card.BONE)})
    game, _ = play(game, Move(Card.DOG, 1))
    assert game.tables[1] == table(*FOUR_ZOMBIES)


def test_x4_the_discard_pile_is_shuffled_into_a_new_deck():
    game = position(Card.BONE, deck=[], discard=ITEMS, face_down=(Card.DOG,))
    game, _ = play(game, Move(Card.BONE, 0))
    refilled = (*game.deck, game.drawn)
    assert sorted(refilled) == sorted([*ITEMS, Card.DOG])
    assert refilled != (*ITEMS, Card.DOG)
    assert game.discard == game.face_down == ()


def test_x4_each_refill_is_shuffled_differently():
    first, second = (
        play(position(Card.BONE, deck=[], discard=ITEMS, shuffles=shuffles), Move(Card.BONE, 0))[0]
        for shuffles in (0, 1)
    )
    assert first.deck != second.deck
    assert first.shuffles == 1


def test_x4_with_no_card_to_draw_you_play_from_your_hand():
    game, _ = play(position(Card.BONE, hands={1: [Card.BAT]}, deck=[]), Move(Card.BONE, 0))
    assert (game.turn, game.drawn) == (1, None)
    assert legal_moves(game) == (Move(Card.BAT, 1),)


def test_x4_a_zombie_player_with_no_card_to_draw_passes():
    game, events = play(position(Card.BONE, tables={1: ZOMBIE}, deck=[]), Move(Card.BONE, 0))
    assert (events[1:], game.turn) == ((Passed(1),), 2)


def test_x5_hands_are_swapped_until_one_can_be_played():
    useless = (*FOUR_ITEMS, Card.BAT)
    game = position(
        Card.BONE,
        tables={1: table(*FOUR_ITEMS)},
        hands={1: [Card.TICKET]},
        deck=[Card.TICKET, *useless, *FOUR_ZOMBIES, Card.DOG],
    )
    game, events = play(game, Move(Card.BONE, 0))
    assert events[1:] == (HandShown(1, (Card.TICKET, Card.TICKET)), HandShown(1, useless))
    assert (game.turn, game.hands[1]) == (1, (*FOUR_ZOMBIES, Card.DOG))


def test_x5_the_only_playable_card_is_dug_out_of_the_discard_pile():
    game = position(
        Card.BONE,
        tables={1: table(*FOUR_ITEMS)},
        hands={1: [Card.BAT]},
        deck=FOUR_ITEMS * 2,
        face_down=(Card.DOG,),
    )
    game, _ = play(game, Move(Card.BONE, 0))
    assert game.turn == 1
    assert Card.DOG in game.hands[1]


def test_x5_with_nothing_playable_anywhere_you_draw_four_and_pass():
    game = position(
        Card.BONE,
        tables={1: table(*FOUR_ITEMS)},
        hands={1: [Card.BAT]},
        deck=[Card.BAT, *FOUR_ITEMS, Card.TICKET],
    )
    game, events = play(game, Move(Card.BONE, 0))
    assert events[1:] == (HandShown(1, (Card.BAT, Card.BAT)), Passed(1))
    assert (game.turn, game.hands[1]) == (2, FOUR_ITEMS)


def test_x6_a_zombie_player_must_give_the_item_even_though_it_wins_the_game():
    game = position(Card.BONE, tables={0: ZOMBIE, 1: table(*FOUR_ITEMS), 2: table(Card.BONE)})
    assert legal_moves(game) == (Move(Card.BONE, 1),)
    game, _ = play(game, Move(Card.BONE, 1))
    assert game.outcome == Outcome(1, Victory.ESCAPED)


def test_x7_every_seat_starts_about_as_often():
    starts = Counter(new_game(4, seed).first for seed in range(400))
    assert all(70 <= starts[seat] <= 130 for seat in range(4))
