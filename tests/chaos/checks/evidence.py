"""All that is known of one party once a run is over."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from core import notation, replay
from core.challenges.deals import Deal
from core.challenges.progress import Progress
from core.lobby import Lobby, match_view
from tests.chaos import databases, snapshots
from tests.chaos.checks.views import views_of
from tests.chaos.journal import Journal
from tests.chaos.party import Party
from tests.support.wire import Action
from tg_bot.locales import language
from tg_bot.screens.tables import seat_names
from tg_bot.store.codes import game_code
from tg_bot.store.records import GROUP, LOBBY, PROGRESS, STATISTICS

ENGLISH = language("en")
TURN_ACTIONS = frozenset({Action.CARD, Action.BACK, Action.MOVE})


class GameId(NamedTuple):
    lobby: str
    number: int

    def __str__(self):
        return f"{self.number} of {self.lobby}"


def game_of(press):
    return GameId(press.lobby, press.game)


@dataclass(frozen=True)
class History:
    """One game, step by step."""

    lobby: Lobby
    pasts: dict = field(default_factory=dict, compare=False)  # what each seat could know, and when

    @property
    def id(self):
        return GameId(self.lobby.id, self.lobby.games)

    @property
    def code(self):
        return game_code(*self.id)

    @property
    def winner(self):
        """The person, unless autopilot had their seat."""
        match = self.lobby.match
        seat = match.game.outcome and match.seats[match.game.outcome.winner]
        return seat.player if seat and seat.player.is_person and not seat.is_on_autopilot else None

    @cached_property
    def steps(self):
        return list(replay(self.lobby.match.game))

    @cached_property
    def turns(self):
        """By the turn's number: who had it, their move, and the events that followed."""
        moves = notation.read(self.lobby.match.game.record)
        return {
            state.turns_taken: (self.players[state.turn], move, events)
            for (state, _), (_, events), move in zip(
                self.steps, self.steps[1:], moves, strict=False
            )
        }

    @cached_property
    def players(self):
        return [seat.player for seat in self.lobby.match.seats]

    @cached_property
    def names(self):
        return seat_names(match_view(self.lobby), ENGLISH)


@dataclass(frozen=True)
class Evidence:
    party: Party
    journal: Journal
    snapshots: list[snapshots.Snapshot]  # the last is of the end
    games: dict[GameId, History]  # in the order in which they ended
    lost_games: list[History]
    statistics: dict
    standings: dict
    dropped_sends: dict[int, int]  # by chat
    deal: Deal
    progress: Progress | None  # of a challenger

    @property
    def lobby(self):
        return self.snapshots[-1].lobby

    @property
    def seen(self):
        return self.party.players.seen

    @property
    def histories(self):
        return [*self.games.values(), *self.lost_games]

    @property
    def all_pages(self):
        return [*self.party.players.pages, *self.party.players.intruders]

    @cached_property
    def views(self):
        return views_of(self.all_pages, self.histories) if self.all_pages else {}

    @cached_property
    def socket_moves(self):
        """By person, game and turn, the earliest first."""
        moves = defaultdict(list)
        for page in self.party.players.pages:
            for request in page.requests:
                if request.message["type"] == "move" and (view := self.views.get(request.made_on)):
                    moves[page.person.id, *view.turn].append(request)
        return dict(moves)

    @cached_property
    def showings(self):
        """When each view was on a visible page, and whose."""
        return [
            (at, page.person, self.views[arrival])
            for page in self.party.players.pages
            for at, arrival in page.showings
            if arrival in self.views
        ]

    @property
    def crashes(self):
        return self.journal.crashes_between(self.party.began_at, self.party.ended_at)

    @property
    def met_a_failover(self):
        return any(
            self.party.began_at <= loss.span.end and loss.span.start <= self.party.ended_at
            for loss in self.journal.failovers
        )

    def is_from_lost_time(self, message):
        return any(self.journal.was_lost(version.at) for version in self.seen[message])

    def was_set_back(self, message):
        """Ask only about a wrong screen: did a thawed replica's late edit make it so?"""
        is_late = any(self.journal.follows_a_thaw(edit.at) for edit in self.seen[message][1:])
        self.journal.counts["screens set back by a thaw"] += is_late
        return is_late

    def is_excused(self, tap):
        """Whether the tap may rightly have come to nothing."""
        lost = self.journal.was_lost(tap.at) or self.is_from_lost_time(tap.message)
        return lost or tap.query in self.journal.excused

    def may_be_lost(self, request):
        """Whether it was under way while a doomed master had no replica, or made on a lost move."""
        history = self.views[request.made_on].history
        return history is not self.games.get(history.id) or any(
            request.at <= loss.span.end and loss.span.start <= request.answered_at
            for loss in self.journal.failovers
        )

    def presses_on(self, message):
        """Every button that the message has ever had."""
        return [press for version in self.seen[message] for press in version.presses]


def gather(run):
    server, prefix = run.redis.master, run.store.prefix
    groups, statistics, progresses, lobbies = (
        databases.records(server, prefix, kind) for kind in (GROUP, STATISTICS, PROGRESS, LOBBY)
    )
    games, lost, chat_of = defaultdict(dict), defaultdict(list), partial(_chat_of, run)
    stored = databases.games(server, prefix).values()
    for history in map(History, sorted(stored, key=lambda one: (one.touched.clock, one.games))):
        games[chat_of(history.lobby)][history.id] = history
    for failover in run.journal.failovers:
        for key, lobby in failover.lost.items():
            if lobby != failover.kept.get(key):
                lost[chat_of(lobby)].append(History(lobby))

    def evidence(party):
        chat, progress = party.group.id, progresses.get(str(party.group.id))
        if party in run.groups:
            end = snapshots.take(server, prefix, chat)
        else:
            if progress:
                own = [lobbies[id] for id in (progress.daily_lobby, progress.ladder_lobby) if id]
            else:
                shared = (one for one in lobbies.values() if not one.solo)
                own = [one for one in shared if chat_of(one) == chat]
            end = snapshots.Snapshot(own[0], own[1:])
        return Evidence(
            party,
            run.journal,
            [*run.journal.snapshots[chat], end],
            games[chat],
            lost[chat],
            {person.id: statistics.get(str(person.id)) for person in party.people},
            groups[str(chat)].standings if party in run.groups else {},
            run.api_faults.dropped_sends,
            run.deal,
            progress,
        )

    kinds = run.groups, run.challengers, run.inline, run.public
    return [[*map(evidence, parties)] for parties in kinds]


def _chat_of(run, lobby):
    if lobby.is_public:
        return run.public[0].group.id
    if lobby.inline_messages:
        return run.tg.inline_messages[lobby.inline_messages[0].id].chat.id
    return lobby.place.chat if lobby.place else lobby.match.seats[0].player.id
