"""The votes to end a game and to call the helicopter. Only a vote completes a majority."""

from dataclasses import replace

from core import rules
from core.events import Discarded, Event, Passed
from core.game import HELICOPTER_ROUND
from core.lobby.refusals import Refused, Why
from core.lobby.state import MINUTE, Ending, Lobby, Match, Moment, VoteStart
from core.views import View

# A vote to end lapses once both have passed.
END_VOTE_ROUNDS = 2
END_VOTE_SECONDS = 2 * MINUTE
HELICOPTER_ASKS_EVERY = 6  # rounds


def to_end(match: Match, seat: int, now: Moment) -> Match:
    began = match.end_vote_began or VoteStart(now.clock, match.turn_number)
    match = replace(match, end_votes=_add(match.end_votes, seat), end_vote_began=began)
    return replace(match, ending=Ending.STOPPED) if _carry(match, match.end_votes) else match


def for_helicopter(match: Match, seat: int) -> tuple[Match, tuple[Event, ...]]:
    if not rules.can_call_helicopter(match.game):
        raise Refused(Why.NO_HELICOPTER)
    votes = _add(match.helicopter_votes, seat)
    if not _carry(match, votes):
        return replace(match, helicopter_votes=votes), ()
    game, events = rules.call_helicopter(match.game)
    return replace(match, game=game, helicopter_votes=()), events


def asks_for_helicopter(match: Match, seen: View) -> bool:
    """Whether the vote is put to the viewer now, on their turn. It is open in other rounds too."""
    if not rules.can_call_helicopter(match.game) or seen.seat in match.helicopter_votes:
        return False
    # Whoever had no move in the round of asking is asked on their next turn.
    idle = [
        e for e in seen.since_my_move() if isinstance(e, Discarded | Passed) and e.seat == seen.seat
    ]
    rounds = range(max(HELICOPTER_ROUND, seen.round - len(idle)), seen.round + 1)
    return any((number - HELICOPTER_ROUND) % HELICOPTER_ASKS_EVERY == 0 for number in rounds)


def call_off_end_vote(lobby: Lobby) -> Lobby:
    return replace(lobby, match=replace(lobby.running, end_votes=(), end_vote_began=None))


def end_vote_lapses_at(match: Match) -> float | None:
    """None while there is no vote, or its rounds have yet to pass."""
    began = match.end_vote_began
    if began and match.turn_number >= began.turn_number + END_VOTE_ROUNDS * len(match.seats):
        return began.clock + END_VOTE_SECONDS
    return None


def still_standing(match: Match, now: Moment) -> Match:
    """Without the votes that have lapsed, or whose voter has gone."""
    if not (match.end_votes or match.helicopter_votes):
        return match
    lapses_at = end_vote_lapses_at(match)
    has_lapsed = lapses_at is not None and lapses_at <= now.clock
    end_votes = () if has_lapsed else _standing(match, match.end_votes)
    return replace(
        match,
        end_votes=end_votes,
        end_vote_began=match.end_vote_began if end_votes else None,
        helicopter_votes=_standing(match, match.helicopter_votes),
    )


def _standing(match: Match, votes: tuple[int, ...]) -> tuple[int, ...]:
    # Votes that are a majority only because others have gone were cast for another game.
    if _carry(match, votes):
        return ()
    return tuple(seat for seat in votes if match.seats[seat].is_attended)


def _carry(match: Match, votes: tuple[int, ...]) -> bool:
    return match.count(votes) >= match.majority


def _add(votes: tuple[int, ...], seat: int) -> tuple[int, ...]:
    if seat in votes:
        raise Refused(Why.ALREADY_VOTED)
    return (*votes, seat)
