"""Two people, who are one short of a game."""

import pytest

from core.lobby import Refused, Why, intents
from tests.core.lobbies import ANN, BOB, CAT, do, gathered

DUEL, WITH_A_COMPUTER = intents.StartWithTwo(1, True), intents.StartWithTwo(1, False)


def test_their_duel_leaves_the_lobby_open_to_a_third():
    lobby = do(gathered(ANN, BOB), BOB, DUEL)
    assert lobby.match.game.rules.duel and len(lobby.match.seats) == 2
    assert not lobby.settings.rules.duel
    assert do(lobby, CAT, intents.Join()).player(CAT.id)


def test_a_computer_can_make_the_third():
    match = do(gathered(ANN, BOB), BOB, WITH_A_COMPUTER).match
    assert sorted(seat.player.id for seat in match.seats) == [-1, ANN.id, BOB.id]


@pytest.mark.parametrize(
    ("people", "actor", "why"),
    [
        ((ANN,), ANN, Why.OUT_OF_DATE),
        ((ANN, BOB, CAT), ANN, Why.OUT_OF_DATE),
        ((ANN, BOB), CAT, Why.NOT_SEATED),
    ],
)
@pytest.mark.parametrize("intent", [DUEL, WITH_A_COMPUTER])
def test_it_is_only_for_the_two(people, actor, why, intent):
    with pytest.raises(Refused) as refused:
        do(gathered(*people), actor, intent)
    assert refused.value.why is why
