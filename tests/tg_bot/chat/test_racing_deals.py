"""Three people tap 👥, 🏆 and ▶️ at once, and a webhook may deliver that in any order."""

from itertools import permutations

import pytest

from tests.chaos.plans import CUP, SPLIT, START, Way
from tests.support.driver import buttons, having
from tests.support.nights import crowd, side_games

# The people in the lobby's own game, those in each game beside it, and whether that is a cup.
DEALT = {
    (9, SPLIT): (0, [4, 5], False),
    (9, CUP): (0, [4, 5], True),
    (9, START): (7, [], False),
    (15, SPLIT): (0, [5, 5, 5], False),
    (15, CUP): (0, [5, 5, 5], True),
    (15, START, SPLIT): (7, [4, 4], False),
    (15, START, CUP): (7, [4, 4], True),
}


@pytest.mark.parametrize("count", [9, 15])
@pytest.mark.parametrize("order", list(permutations((SPLIT, CUP, START))), ids="".join)
async def test_the_first_to_arrive_counts_and_nobody_is_dealt_twice(
    start_bot, webhook, count, order
):
    play = await start_bot(**webhook)
    group, people = await crowd(play, count)
    message = having(group, SPLIT)
    tappers = {START: people[1], SPLIT: people[-1], CUP: people[-2]}
    menu = await play.menu(people[0], message)
    shown = {SPLIT: message, START: menu, CUP: menu}
    for sign, button in [(sign, buttons(shown[sign], sign)[0]) for sign in order] * 2:
        await play.press(tappers[sign], shown[sign], button)

    lobby, beside = await play.stored(group), await side_games(play, group)
    own = lobby.match.people if lobby.match else ()
    sizes = sorted(len(game.match.people) for game in beside)
    counted = order[:2] if order[0] == START and count == 15 else order[:1]
    assert (len(own), sizes, bool(lobby.cup)) == DEALT[count, *counted]
    dealt = [*own, *(one for game in beside for one in game.match.people)]
    assert len({one.id for one in dealt}) == len(dealt)
    assert Way(order).outcomes(count, in_any_order=False) == {counted}, "as the chaos run expects"
