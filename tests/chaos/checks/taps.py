"""Every tap that reached the bot counted, and only once."""

from collections import Counter, defaultdict
from math import inf

from core import Card, Move
from tests.chaos.checks.evidence import TURN_ACTIONS, game_of
from tests.chaos.players import HASTY_TURN_SECONDS, RESUME
from tests.support.wire import Action, Deed, read_press

TIME_RAN_OUT, MOVED = "⌛", "Your move is made."
# A tap this close to its deadline is a race, and a resumed pause this close may have refused it.
RACE_SECONDS, PAUSE_SECONDS = 0.05, 30


def moves_count_once(evidence):
    """A person's move is the first that they tapped. Only the hasty ever miss a turn."""
    tapped = moves_tapped(evidence)
    for game_id, history in evidence.games.items():
        for turn, (player, move, _) in history.turns.items():
            if (player.id, game_id, turn) in evidence.socket_moves:
                continue  # `socket_moves_count_once` has it, with its taps
            taps = tapped[player.id, game_id, turn]
            if player.is_person and not _is_explained(evidence, move, taps):
                moves = [tapped_move for tapped_move, _ in taps]
                yield f"game {game_id}, turn {turn}: {player.name} tapped {moves}, and got {move}"


def moves_tapped(evidence):
    """By person, game and turn."""
    tapped = defaultdict(list)
    for tap in evidence.party.players.taps:
        press = read_press(tap.button.data)
        if press.action == Action.MOVE:
            card, _, target = press.choice.partition(".")
            tapped[tap.person.id, game_of(press), press.turn].append(
                (Move(Card(card), int(target)), tap)
            )
    return tapped


def _is_explained(evidence, move, taps):
    if evidence.party.plan.hasty:
        # A pause may refuse any tap, and autopilot may have the seat. What they were told decides.
        told = [s.text for _, tap in taps for s in evidence.seen[tap.message]]
        if any(text.startswith(TIME_RAN_OUT) for text in told):
            evidence.journal.counts["taps beaten by their deadline"] += 1
        is_theirs = any(
            (tap.message.text.startswith("✅") or tap.query.text == MOVED)
            and not evidence.is_excused(tap)
            for _, tap in taps
        )
        return not is_theirs or any(tapped == move for tapped, _ in taps)
    for tapped, tap in taps:
        if tapped == move or not evidence.is_excused(tap):
            return tapped == move
    return False


def no_tap_in_time_loses_its_turn(evidence):
    """For the hasty. The others may miss no turn at all, which `moves_count_once` sees to."""
    shown_at, ran_out_at, resumed = turns_shown(evidence), {}, resumes(evidence)
    for message, versions in evidence.seen.items():
        for turn in _turns_in(evidence.presses_on(message)):
            if told := [s.at for s in versions if s.text.startswith(TIME_RAN_OUT)]:
                ran_out_at[turn] = told[0]
    taps = evidence.party.players.taps
    for tap in taps if evidence.party.plan.hasty and not evidence.met_a_failover else ():
        press = read_press(tap.button.data)
        turn = game_of(press), press.turn
        if press.action != Action.MOVE or evidence.is_excused(tap):
            continue
        took = evidence.journal.reached_telegram(tap) - shown_at[turn]
        if took < HASTY_TURN_SECONDS - RACE_SECONDS:
            evidence.journal.counts["taps in time for a 3 s deadline"] += 1
            since, until = tap.at - PAUSE_SECONDS, ran_out_at.get(turn)
            if until and not any(since <= at <= until for at in resumed):
                yield f"game {turn[0]}, turn {press.turn} ran out despite a tap at {took:.2f} s"


def turns_shown(evidence, on_pages=True):
    """When each turn first came before its player, by game and turn."""
    shown_at = {}
    for versions in evidence.seen.values():
        for version in versions:
            at = version.at if evidence.lobby.solo else versions[0].at  # alone, one has them all
            for turn in _turns_in(version.presses):
                shown_at[turn] = min(at, shown_at.get(turn, inf))
    for at, person, view in evidence.showings if on_pages else ():
        if view.awaits(person):
            shown_at[view.turn] = min(at, shown_at.get(view.turn, inf))
    return shown_at


def resumes(evidence):
    players = evidence.party.players
    asked = (request for page in players.pages for request in page.requests)
    return [
        *(tap.at for tap in players.taps if tap.button.text.startswith(RESUME)),
        *(request.at for request in asked if request.message.get("deed") == Deed.RESUME),
    ]


def _turns_in(presses):
    return {(game_of(press), press.turn) for press in presses if press.action in TURN_ACTIONS}


def lobby_taps_count_once(evidence):
    """Nothing in 🤖 says which computer it adds, so only the bot's memory stops a repeat."""
    party, first = evidence.party, next(iter(evidence.games.values())).players
    if party.plan.rounds:
        return  # `each_round_deals_once` has a crowd's
    adds = [t for t in party.players.taps if t.button.text.startswith("🤖")]
    computers = sum(not player.is_person for player in first)
    if not party.plan.computers <= computers <= len(adds):
        yield f"{len(adds)} taps on 🤖 seated {computers} computers"
    for game_id, history in evidence.games.items():
        seats = Counter(player.id for player in history.players if player.is_person)
        if list(seats.values()) != [1] * len(party.people):
            yield f"game {game_id} seated {history.names} of {len(party.people)} people"
    if len(evidence.games) != party.plan.games and not evidence.met_a_failover:
        yield f"{party.plan.games} games were started, and {len(evidence.games)} were played"
