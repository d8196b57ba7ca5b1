"""A first try at a day's deal counts once, and the ladder opens step by step."""

from collections import Counter, defaultdict

from core.challenges.progress import FirstTry, score_of
from core.challenges.terms import PLAYER, Climb, Daily
from core.results.statistics import Statistics, count_game
from core.results.story import story_of
from tests.chaos.checks.evidence import ENGLISH
from tests.support.driver import CHOICES, buttons
from tg_bot.screens.events import tell


def only_a_days_first_try_counts(evidence):
    by_day, progress = defaultdict(list), evidence.progress
    for history, daily in _played(evidence, Daily):
        by_day[daily.day].append(daily.counts)
        evidence.journal.counts["first tries" if daily.counts else "practice games"] += 1
        if history.lobby.match.game.seed != evidence.deal.seed:
            yield f"game {history.id} is not of the day's deal"
    for day, counted in by_day.items():
        if counted != [True] + [False] * (len(counted) - 1):
            yield f"of the tries of day {day}, these counted: {counted}"
    tries = _first_tries(evidence)
    if (progress.last_try, progress.streak) != (tries[-1] if tries else None, len(tries)):
        yield f"the first tries were {tries}, and the progress is {progress}"


def the_ladder_follows_the_wins(evidence):
    won = 0
    for history, climb in _played(evidence, Climb):
        evidence.journal.counts["games on the ladder"] += 1
        if climb.step > won + 1:
            yield f"step {climb.step} was dealt with {won} won"
        if history.winner:
            evidence.journal.counts["steps won"] += climb.step > won
            won = max(won, climb.step)
    if evidence.progress.steps_won != won:
        yield f"{won} steps were won, and the progress is {evidence.progress}"


def all_but_practice_is_in_the_statistics(evidence):
    [stored], counted = evidence.statistics.values(), Statistics()
    for history in evidence.games.values():
        challenge, match = history.lobby.challenge, history.lobby.match
        if match.game.outcome and (isinstance(challenge, Climb) or challenge.counts):
            story = story_of(match.game, match.played_for)
            counted = count_game(counted, story, history.players, PLAYER, False)
    if stored != counted:
        yield f"the statistics are {stored}, and the games give {counted}"


def each_ending_is_shown(evidence):
    texts = [version.text for versions in evidence.seen.values() for version in versions]
    for game_id, history in evidence.games.items():
        line = tell(history.steps[-1][1][-1], history.names, ENGLISH)
        on_a_page = (view.headline for _, _, view in evidence.showings if view.history is history)
        if not (any(line in text for text in texts) or line in on_a_page):
            yield f"game {game_id} ended with {line!r}, which neither chat nor page showed"


def no_cards_are_left(evidence):
    """But on copies that the bot never learnt of."""
    journal, chat = evidence.journal, evidence.party.group
    left = {m: evidence.seen[m][0].at for m in chat.messages if buttons(m, *CHOICES)}
    journal.counts["stray copies in private"] += len(left)
    strays = [
        m
        for m, at in left.items()
        if not (
            journal.crashes_between(at, at)
            or journal.follows_a_thaw(at)
            or evidence.was_set_back(m)
        )
    ]
    if len(strays) > evidence.dropped_sends[chat.id]:
        yield f"has more turns left over than there were faults: {strays}"


def the_days_counts_match(challengers, server, prefix):
    """Of all who played alone."""
    counted = Counter(
        (one.day, one.score.rank) for evidence in challengers for one in _first_tries(evidence)
    )
    stored = {
        (int(key.rpartition(":")[2]), int(rank)): int(count)
        for key in server.client.keys(f"{prefix}results:*")
        for rank, count in server.client.hgetall(key).items()
    }
    if stored != counted:
        yield f"by day and rank the results are {stored}, and the first tries give {counted}"


def _played(evidence, kind):
    """In the order in which they were dealt."""
    games = (evidence.games[id] for id in sorted(evidence.games))
    return [(one, one.lobby.challenge) for one in games if isinstance(one.lobby.challenge, kind)]


def _first_tries(evidence):
    return [
        FirstTry(daily.day, score_of(history.lobby.match.game))
        for history, daily in _played(evidence, Daily)
        if daily.counts
    ]
