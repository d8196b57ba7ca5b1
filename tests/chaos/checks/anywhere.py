"""An inline message ends as stored, and strangers are seated once and learn no name."""

from collections import Counter

from tests.chaos.checks.evidence import ENGLISH
from tests.support.strangers import giveaways
from tg_bot.screens.events import tell


def the_message_ends_as_stored(evidence):
    message, lobby = evidence.party.message, evidence.lobby
    evidence.journal.counts["inline games"] += len(evidence.games)
    *_, last = evidence.games.values()
    ending = tell(last.steps[-1][1][-1], last.names, ENGLISH)
    is_true = "Now playing" not in message.text if lobby.is_open else ending in message.text
    if not (is_true or evidence.was_set_back(message) or evidence.is_from_lost_time(message)):
        yield f"the last game ended with {ending!r}, and the chat shows {message}"


def no_name_gets_out(evidence):
    """Pictures, logs and replays are drawn from the stored games, so those are searched too."""
    party = evidence.party
    yield from (f"a message gave a stranger away: {one}" for one in party.giveaways)
    answers = (f"{tap.query.text} {tap.query.url}" for tap in party.players.taps)
    frames = (arrival.text for page in evidence.all_pages for arrival in page.arrivals)
    for where, texts in (("an answer to a tap", answers), ("a frame", frames)):
        if found := giveaways(texts, party.people):
            yield f"{where} held {found}"
    for history in evidence.histories:
        if any(player.name or player.username for player in history.players):
            yield f"game {history.id} is stored with a name"


def each_wish_gets_one_seat(evidence):
    party, counts = evidence.party, evidence.journal.counts
    seats = Counter(one.id for game in evidence.games.values() for one in game.players)
    for history in evidence.games.values():
        counts["public games"] += 1
        counts["public games with computers"] += any(one.level for one in history.players)
        if len({one.id for one in history.players}) != 4:
            yield f"game {history.id} seated {history.names}"
    for person in party.people if not evidence.met_a_failover else ():
        if not party.played[person] <= seats[person.id] <= party.asked[person]:
            yield (
                f"{person.first_name} asked {party.asked[person]} times, "
                f"saw {party.played[person]} endings and had {seats[person.id]} seats"
            )


def the_week_counts_each_win_once(evidence, server, prefix):
    counted, stored = Counter(), Counter()
    for history in evidence.games.values():
        if history.winner:
            counted[history.winner.id] += sum(s.is_attended for s in history.lobby.match.seats) - 1
    for key in server.client.keys(f"{prefix}week:*:public"):
        stored.update({int(id): n for id, n in server.client.zrange(key, 0, -1, withscores=True)})
    if stored != counted:
        yield f"the week's points are {stored}, and the games give {counted}"
