"""A move from a socket counts once, and a page is never left behind."""

import json
from collections import Counter, defaultdict
from itertools import pairwise
from math import inf

from core import Card, Move
from core.lobby.playing import MISSES_BEFORE_AUTOPILOT
from tests.chaos.app_players import SILENT
from tests.chaos.checks.taps import PAUSE_SECONDS, RACE_SECONDS, moves_tapped, resumes, turns_shown
from tests.chaos.players import HASTY_TURN_SECONDS
from tg_bot.service.pages import SILENCE_ON_TURN
from tg_bot.store.replicas import LEASE_SECONDS

# Scripted pages keep to the protocol and its limits, so they earn none of these.
REPROACHES = {1009, 4001, 4002, 4004, 4005, 4006}
ANSWER_SECONDS, FOLLOW_SECONDS = 10, 5


def socket_moves_count_once(evidence):
    """`done` is in the record, a refused move is not, and only the hasty ever miss a turn."""
    tapped, counts = moves_tapped(evidence), evidence.journal.counts
    for (person, game_id, turn), requests in evidence.socket_moves.items():
        history, taps = evidence.games.get(game_id), tapped[person, game_id, turn]
        sure = [request for request in requests if not evidence.may_be_lost(request)]
        done = [_move(request) for request in sure if request.done]
        counts["socket moves done"] += len(done)
        counts["socket moves refused"] += sum(request.done is False for request in requests)
        counts["socket moves beside a tap"] += bool(taps)
        if not history or turn not in history.turns or history.turns[turn][0].id != person:
            if done:
                yield f"game {game_id}, turn {turn}: {done} was done, and is not in the record"
            continue
        player, stored, _ = history.turns[turn]
        possible = [_move(request) for request in requests if request.done is not False]
        possible += [move for move, _ in taps]
        if turn in history.lobby.match.played_for:
            is_right = evidence.party.plan.hasty and not done
            stored = f"a computer's {stored}"
        else:
            is_right = done == [stored] if done else stored in possible
        if not is_right:
            yield (
                f"game {game_id}, turn {turn}: {player.name} sent {_told(requests)}, "
                f"tapped {[move for move, _ in taps]}, and got {stored}"
            )


def no_move_is_refused_without_cause(evidence):
    if evidence.party.plan.hasty or evidence.met_a_failover:
        return  # a pause, a deadline or a lost move may be the cause
    tapped = moves_tapped(evidence)
    for key, (first, *others) in evidence.socket_moves.items():
        rivals = [*others, *(tap for _, tap in tapped[key])]
        if (
            first.done is False
            and all(rival.at > first.answered_at for rival in rivals)
            and not evidence.journal.crashes_between(first.at, first.answered_at)
        ):
            yield f"game {key[1]}, turn {key[2]}: nothing stood in the way of {_told([first])}"


def no_socket_move_in_time_loses_its_turn(evidence):
    if not evidence.party.plan.hasty or evidence.met_a_failover:
        return
    shown_at, resumed = turns_shown(evidence), resumes(evidence)
    for (_, game_id, turn), requests in evidence.socket_moves.items():
        # One without an answer may never have reached the bot.
        first = next((request for request in requests if request.done is not None), None)
        if not first or first.at - shown_at[game_id, turn] >= HASTY_TURN_SECONDS - RACE_SECONDS:
            continue
        evidence.journal.counts["socket moves in time for a 3 s deadline"] += 1
        was_paused = any(abs(at - first.at) <= PAUSE_SECONDS for at in resumed)
        if turn in evidence.games[game_id].lobby.match.played_for and not was_paused:
            took = first.at - shown_at[game_id, turn]
            yield f"game {game_id}, turn {turn} ran out despite {_told([first])} at {took:.2f} s"


def no_turn_runs_out_unseen(evidence):
    """It was in the chat, or on a page that had not been hidden, closed or cut off since."""
    players = evidence.party.players
    if not players.pages or evidence.met_a_failover:
        return
    in_chat, on_a_page = turns_shown(evidence, on_pages=False), turns_shown(evidence)
    evidence.journal.counts["turns shown on a page alone"] += len(on_a_page) - len(in_chat)
    left = {turn for _, turn in _left_on_turn(evidence)}
    have_played = set()
    for game_id, history in evidence.games.items():
        # Until their first move they may be silent since the last game, and then miss only one.
        missed, unheard = Counter(), set(have_played)
        have_played |= {player.id for player in history.players}
        for turn, (player, _, _) in history.turns.items():
            is_missed, key = turn in history.lobby.match.played_for, (game_id, turn)
            missed[player.id] = missed[player.id] + 1 if is_missed else 0
            if not is_missed:
                unheard.discard(player.id)
            most = 1 if player.id in unheard else MISSES_BEFORE_AUTOPILOT
            if not 0 < missed[player.id] <= most or key in in_chat:
                continue
            returned = (player.id, *key) in evidence.socket_moves
            if key not in on_a_page or (key in left and not returned):
                yield f"game {game_id}, turn {turn} ran out with neither a page nor a message"


def a_turn_follows_its_player_to_the_chat(evidence):
    """At once, or when a silent page is given up, but for the time that spoilt calls took."""
    journal, players = evidence.journal, evidence.party.players
    if evidence.party.plan.hasty or evidence.met_a_failover:
        return  # a pause or a lost move may come between
    in_chat = turns_shown(evidence, on_pages=False)
    for left, turn in _left_on_turn(evidence):
        came_at = in_chat.get(turn, inf)
        shown = (at for at, person, _ in evidence.showings if person is left.person)
        until = min(came_at, *(at for at in shown if at > left.at), inf)
        if not left.at < until < inf or journal.crashes_between(left.at - LEASE_SECONDS, until):
            continue
        # The socket of an earlier page that went silent may still stand in for this one.
        has_to_lapse = any(
            one.how == SILENT
            and one.person is left.person
            and 0 <= left.at - one.at < SILENCE_ON_TURN
            for one in players.departures
        )
        # A page lapses by the deadline clock, which stands still while polls fail.
        chats = (left.person.id, None) if has_to_lapse else (left.person.id,)
        late = journal.seconds_undelayed(left.at, until, *chats)
        if until == came_at:
            what = f"From a page {left.how} on its turn to the message"
            journal.timings[what].append(until - left.at)
            journal.timings[f"{what}, less spoilt calls"].append(late)
        if late > ANSWER_SECONDS + SILENCE_ON_TURN * has_to_lapse:
            yield (
                f"game {turn[0]}, turn {turn[1]}: {until - left.at:.1f} s after its page was "
                f"{left.how} it had not come, and no fault explains {late:.1f} s of that"
            )


def sockets_are_served(evidence):
    for page in evidence.party.players.pages:
        name = page.person.first_name
        for socket in page.sockets:
            if socket.closed_with in REPROACHES:
                yield f"{name}'s socket was closed with {socket.closed_with}"
        for request in page.requests:
            until = min(request.answered_at, request.socket.span.end, page.arrivals[-1].at)
            is_overdue = request.answered_at == inf and until - request.at > ANSWER_SECONDS
            if is_overdue and not evidence.journal.crashes_between(request.at, until):
                yield f"{name} got no answer to {request.message}"


def pages_follow_at_once(evidence):
    """A replica that hears of no commit still looks now and then, which would hide its deafness."""
    journal, views = evidence.journal, evidence.views
    done = [
        request
        for requests in evidence.socket_moves.values()
        for request in requests
        if request.done and not evidence.may_be_lost(request)
    ]
    states = defaultdict(list)
    for page in evidence.party.players.pages:
        for arrival in filter(views.__contains__, page.arrivals):
            states[arrival.socket].append(arrival)
    for request in done:
        since, view = request.answered_at, views[request.made_on]
        later = (one.at for one in states[request.socket] if _has_gone_on(one, request, views))
        until = next(later, request.socket.span.end)
        if until - since > FOLLOW_SECONDS and not journal.crashes_between(since, until):
            yield f"the move of {view.turn} was not on its page {until - since:.1f} s after `done`"


def pages_end_as_stored(evidence):
    players, views = evidence.party.players, evidence.views
    *_, last = evidence.games.values()
    # In a crowd, each page has had games of its own.
    allowed = evidence.games.values() if evidence.party.plan.rounds else [last]
    ends = [history.lobby.match.game for history in allowed]
    for page in players.stayed:
        view = next((views[one] for one in reversed(page.arrivals) if one in views), None)
        evidence.journal.counts["pages open to the end"] += 1
        if not (
            _is_back_in_the_lobby(page, evidence) or (view and view.headline and view.game in ends)
        ):
            yield f"{page.person.first_name}'s page ends at {view and view.turn}"
    for page in players.pages if not evidence.met_a_failover else ():
        for before, after in pairwise(one for one in page.arrivals if one in views):
            if views[after].is_before(views[before]):
                turns = f"{views[before].turn} to {views[after].turn}"
                yield f"{page.person.first_name}'s page went back from {turns}"


def _left_on_turn(evidence):
    for left in evidence.party.players.departures:
        view = evidence.views.get(left.shown)
        if view and view.awaits(left.person):
            yield left, view.turn


def _has_gone_on(arrival, request, views):
    view, made_on = views[arrival], views[request.made_on]
    is_elsewhere = view.history.lobby.id != made_on.history.lobby.id and arrival.at > request.at
    return is_elsewhere or made_on.is_before(view)


def _is_back_in_the_lobby(page, evidence):
    state = json.loads(page.state_arrival.text)
    return evidence.party.plan.rounds and state["gathering"] and not state["board"]


def _move(request):
    return Move(Card(request.message["card"]), request.message["target"])


def _told(requests):
    return [(_move(request), request.done, request.words) for request in requests]
