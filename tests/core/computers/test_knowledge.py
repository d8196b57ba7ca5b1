import pytest

from core import Card, view
from core.computers.knowledge import Knowledge, Supply
from core.events import HandShown, Played
from tests.core.positions import FOUR_ITEMS, position, table


def known(*hand, **set_up):
    return Knowledge(view(position(*hand, **set_up), 0))


def test_cards_in_my_hand_on_tables_and_in_the_discard_pile_are_counted_out():
    knowledge = known(Card.BONE, tables={1: table(Card.BONE)}, discard=(Card.BONE, Card.DOG))
    assert (knowledge.unseen[Card.BONE], knowledge.unseen[Card.DOG]) == (0, 2)
    assert knowledge.chance_of([Card.BONE, Card.DOG, Card.RAT]) == pytest.approx(5 / 59)


def test_hidden_cards_stay_unseen():
    assert known(Card.BONE, hands={1: [Card.DOG]}, face_down=(Card.DOG,)).unseen[Card.DOG] == 3


def test_a_rival_who_sends_a_zombie_instead_of_collecting_has_nothing_to_collect():
    knowledge = known(recent=(Played(1, Card.RAT, 2), Played(2, Card.BONE, 2)))
    assert (knowledge.supply[1], knowledge.supply[2]) == (Supply.DRY, Supply.UNKNOWN)


def test_a_rival_who_stops_a_leader_may_still_hold_items():
    recent = (Played(1, Card.DOG, 2, cancelled=True), Played(2, Card.TICKET, 2))
    knowledge = known(tables={2: table(*FOUR_ITEMS)}, recent=recent)
    assert (knowledge.supply[1], knowledge.stops_seen) == (Supply.DOUBTFUL, 1)


def test_a_dry_rival_may_hold_a_spare_of_an_item_lost_since():
    lost_before, lost_since = (Played(2, card, 1, cancelled=True) for card in (Card.RAT, Card.DOG))
    knowledge = known(recent=(lost_before, Played(1, Card.CHEF, 2), lost_since))
    assert knowledge.reopened[1] == {Card.BONE}


def test_a_new_hand_makes_older_clues_worthless():
    recent = (Played(1, Card.RAT, 2), HandShown(1, (Card.BAT,)), Played(1, Card.BONE, 1))
    assert known(recent=recent).supply[1] is Supply.UNKNOWN
