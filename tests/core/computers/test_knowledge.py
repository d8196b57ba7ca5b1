from core import Card, view
from core.computers.knowledge import Habits, habits, stops_seen, unseen
from core.events import Played
from tests.core.positions import FOUR_ITEMS, position, table


def seen(*hand, **set_up):
    return view(position(*hand, **set_up), 0)


def test_cards_in_my_hand_on_tables_and_in_the_discard_pile_are_counted_out():
    out = unseen(seen(Card.BONE, tables={1: table(Card.BONE)}, discard=(Card.BONE, Card.DOG)))
    assert (out[Card.BONE], out[Card.DOG], sum(out.values())) == (0, 2, 59)


def test_hidden_cards_stay_unseen():
    assert unseen(seen(Card.BONE, hands={1: [Card.DOG]}, face_down=(Card.DOG,)))[Card.DOG] == 3


def test_a_rival_is_known_by_their_recent_moves():
    recent = (
        Played(1, Card.BONE, 1),
        Played(2, Card.RAT, 0),
        Played(1, Card.CHEF, 0, cancelled=True),
        Played(2, Card.BAT, 2),
        Played(1, Card.DOG, 2),
    )
    assert habits(seen(recent=recent))[1:] == [
        Habits(items=1, zombies=2, spoils=1, at_me=1, zombies_in_a_row=2),
        Habits(items=1, zombies=1, at_me=1, items_in_a_row=1),
    ]


def test_only_an_item_taken_from_a_leader_by_another_counts_as_a_stop():
    def stops(by, items_now):
        recent = (Played(by, Card.DOG, 2, cancelled=True), Played(2, Card.BAT, 2))
        return stops_seen(seen(tables={2: table(*FOUR_ITEMS[:items_now])}, recent=recent))

    assert stops(by=1, items_now=4) == 1
    assert stops(by=1, items_now=3) == stops(by=0, items_now=4) == 0
