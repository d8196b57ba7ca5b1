"""Stored games are a seed and a record. If this fails, they would no longer replay.

Never change the expected values to suit the code: a change of shuffle, notation or order of
drawing needs a new format version.
"""

from core import Card, Outcome, Victory, call_helicopter, new_game, notation, play

SEED = 725
RECORD = (
    "b0e1c2n0g0f1a2r0q2h1i2p1q1f1b2e3r2s2s0u2n2d1t0i3p3p2o1o1i0c1"
    "e0r1t3g1o0m0u3a1g3j3s1m3l0f3b0n3h0k1i0h1s0f3i0o3a0a3p3q0!q3"
)


def test_a_game_with_a_shown_hand_a_zombie_a_refill_and_a_helicopter_replays_as_it_was_played():
    game, happened = new_game(4, SEED), set()
    for move in notation.read(RECORD):
        game, events = play(game, move) if move else call_helicopter(game)
        happened |= {event.kind for event in events}

    assert happened == {"played", "shown", "turned", "circles", "won"}
    assert game.record == RECORD
    assert notation.count_moves(RECORD) == 59
    assert (game.first, game.turns_taken, game.shuffles) == (0, 59, 1)
    assert game.outcome == Outcome(1, Victory.HELICOPTER)
    assert game.hands[0] == (Card.BRIDE, Card.PIGEON, Card.PIGEON, Card.RAT)
    assert game.deck[:4] == (Card.COCKROACHES, Card.ROCKER, Card.PIGEON, Card.UMBRELLA)
