"""A stranger changes nothing and learns nothing. `frames` searches what they were sent, too."""

import json
import time

from core.challenges.progress import end_of
from core.challenges.terms import Daily
from tests.chaos.strangers import NAME
from tests.support.traces import everything_in


def nothing_is_done_for_them(evidence):
    counts = evidence.journal.counts
    for page in evidence.party.players.intruders:
        counts["strangers' sockets"] += len(page.sockets)
        counts["strangers' sockets closed as too fast"] += sum(
            socket.closed_with == 4004 for socket in page.sockets
        )
        for request in page.requests:
            counts["forgeries refused"] += request.done is False
            if request.done:
                yield f"a stranger's {request.message} was done"


def the_days_deal_stays_secret(evidence):
    """Until its day is over, from someone who has not tried it."""
    tries = {
        history.code: history.lobby.challenge.day
        for history in evidence.histories
        if isinstance(history.lobby.challenge, Daily)
    }
    to_unix_time = time.time() - time.monotonic()
    for page in evidence.party.players.intruders:
        for arrival in page.arrivals:
            frame, view = json.loads(arrival.text), evidence.views.get(arrival)
            code = view.history.code if view else frame.get("game") or page.code
            if code not in tries or arrival.at + to_unix_time >= end_of(tries[code]):
                continue
            evidence.journal.counts["frames that kept the day's deal"] += 1
            if frame.get("board") or frame.get("steps") or frame.get("news"):
                yield f"a stranger was shown the day's deal: {arrival.text}"


def none_is_stored(server):
    if keys := [key for key, held in everything_in(server.client).items() if NAME in held]:
        yield f"a stranger's name is in {keys}"
