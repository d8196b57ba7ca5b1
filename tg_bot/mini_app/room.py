"""The pages that show one lobby at this replica. They follow it from game to game.

A side game's room also hears of its parent, which can call its pages elsewhere.
"""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from core import Event
from core.lobby import Lobby, Why, offers_stand
from tg_bot.locales import language
from tg_bot.mini_app.clients import Viewer
from tg_bot.mini_app.gateway import Gateway, Unavailable
from tg_bot.mini_app.page_socket import CloseReason
from tg_bot.mini_app.player_views import States, has_a_part, surroundings
from tg_bot.mini_app.shared_commits import SharedCommits
from tg_bot.mini_app.spectator_counts import SpectatorCounts
from tg_bot.screens.answers import refusal
from tg_bot.screens.names import name_of
from tg_bot.screens.page.frames import Reaction
from tg_bot.screens.page.state import home
from tg_bot.service import watching
from tg_bot.service.context import Context
from tg_bot.service.watching import Snapshot
from tg_bot.store import StoreAway, pubsub
from tg_bot.store.pubsub import Committed, Reacted, ReplicaEvent, SpectatorCount
from tg_bot.tasks import Tasks, nap

RETRY_SECONDS = 0.5
MAX_EVENTS = 40  # ⏩ makes hundreds
SPECTATORS_AT_ONCE = 50  # then other rooms get their turn

log = logging.getLogger(__name__)


class Room:
    def __init__(
        self, gateway: Gateway, lobby_id: str, parent_id: str | None, replica: str, tasks: Tasks
    ) -> None:
        self.lobby_id, self.parent_id = lobby_id, parent_id
        self.hears_of = (lobby_id, parent_id) if parent_id else (lobby_id,)
        self.viewers: dict[Viewer, None] = {}  # in the order in which they came
        self.snapshot: Snapshot | None = None  # what they were last shown
        self.presence = SharedCommits(gateway)
        self._gateway, self._spectator_counts = gateway, SpectatorCounts(replica)
        self._limits, self._tasks = gateway.setup.limits, tasks
        self._commits: list[Committed] = []
        self._reactions: list[Reacted] = []
        self._is_stale = self._parent_has_changed = False
        self._read_at = 0.0
        self._stirred = asyncio.Event()

    def stir(self, has_changed: bool = False) -> None:
        """A page has come or gone, or the lobby may have changed unannounced."""
        self._is_stale |= has_changed
        self._stirred.set()

    def hear(self, lobby_id: str, event: ReplicaEvent) -> None:
        if lobby_id != self.lobby_id:
            # A commit that has yet to be shown may be the game's end.
            is_minded = (
                self._commits or not self.snapshot or self._has_bystanders(self.snapshot.lobby)
            )
            if isinstance(event, Committed) and is_minded:
                self._parent_has_changed = True
                self.stir()
            return
        match event:
            case Committed():
                self._commits.append(event)
                self.stir()
            case Reacted():
                self._reactions.append(event)
                self.stir()
            case SpectatorCount() if self._spectator_counts.hear(event):
                self.stir()

    def doubt(self, person: int) -> None:
        """They may have been banned, so their pages see no more until they are admitted again."""
        for viewer in self.viewers:
            if viewer.person == person and viewer.admitted_to:
                viewer.admitted_to = None
                viewer.call.set()

    def is_admitted(self, viewer: Viewer) -> bool:
        """To the game that it shows now."""
        snapshot, person = self.snapshot, viewer.person
        if not snapshot or person in snapshot.insiders:
            return True
        return viewer.admitted_to == snapshot.occasion and not snapshot.keeps_out(person)

    def has_room_for(self, viewer: Viewer) -> bool:
        if len(self.viewers) <= self._limits.spectators:
            return True
        people = {one.person for one in self.viewers if one.admitted_to}
        return viewer.person in people or len(people) < self._limits.spectators

    async def run(self) -> None:
        """Until the last page has gone."""
        looked_at = time.monotonic()
        while self.viewers:
            self._stirred.clear()
            self._is_stale |= time.monotonic() - looked_at >= self._limits.reread_seconds
            looked_at = time.monotonic() if self._is_stale or self._commits else looked_at
            try:
                await self._bring_up_to_date()
            except Unavailable:
                self._is_stale = True
                self._commits.clear()  # a failover may have undone them
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except Exception:
                log.exception("could not show a game", extra={"lobby": self.lobby_id})
                for viewer in self.viewers:
                    viewer.socket.hang_up(CloseReason.TRY_AGAIN)
            await self._count_spectators()
            await nap(self._stirred, self._spectator_counts.next_look(self._limits.reread_seconds))
        await self._count_spectators()

    async def _bring_up_to_date(self) -> None:
        present, counts_differ = list(self.viewers), self._spectator_counts.have_changed()
        is_for_all = self._is_stale or bool(self._commits) or counts_differ
        is_in_doubt = self._is_stale or self._parent_has_changed or any(v.is_new for v in present)
        if is_for_all or is_in_doubt:
            self._is_stale = self._parent_has_changed = False
            before, commits = self.snapshot, self._commits.copy()
            last = commits[-1] if commits and not is_in_doubt else None
            self.snapshot = snapshot = await self._look(last)
            del self._commits[: len(commits)]
            is_for_all |= surroundings(before) != surroundings(snapshot)
            game = snapshot.game if snapshot else None
            events = [event for commit in commits if commit.game == game for event in commit.events]
            await self._show(before, present, is_for_all, events[-MAX_EVENTS:])
        reactions, self._reactions = self._reactions, []
        for reaction in reactions:
            await self._pass_on(reaction)

    async def _look(self, last: Committed | None) -> Snapshot | None:
        """This process has the state if it made the last commit, and since the last read."""
        own = self._gateway.store.recent.commits.get(last.id) if last else None
        if own and own.sent_at > self._read_at:
            return await self._gateway.read(self._snapshot, after=own)
        snapshot = await self._gateway.read(self._snapshot)
        self._read_at = time.monotonic()
        return snapshot

    async def _snapshot(self, context: Context) -> Snapshot | None:
        if not (lobby := await context.load(self.lobby_id)):
            return None
        snapshot = await watching.snapshot(context, lobby)
        return (
            await watching.look_around(context, snapshot)
            if self._has_bystanders(lobby)
            else snapshot
        )

    def _has_bystanders(self, lobby: Lobby) -> bool:
        """Only they can be dealt another game, so no other room need mind its parent."""
        match = lobby.match
        return not (match and all(match.is_played_by(one.person) for one in self.viewers))

    def _call_away(self, before: Snapshot | None, viewers: list[Viewer]) -> None:
        for viewer in viewers:
            if self.snapshot and viewer in self.viewers:
                then = None if viewer.is_new else before
                if lobby_id := watching.called_to(then, self.snapshot, viewer.person):
                    viewer.called_to = lobby_id
                    viewer.call.set()

    def _check_admissions(self, viewers: list[Viewer]) -> None:
        for viewer in viewers:
            if self.snapshot and viewer.person in self.snapshot.insiders:
                viewer.admitted_to = None  # losing their place makes them ask anew
            elif viewer in self.viewers and not self.is_admitted(viewer):
                viewer.call.set()

    def _look_for_admins(self, viewers: list[Viewer]) -> None:
        """Unasked, only where the group keeps something for them, since Telegram has to say."""
        group = self.snapshot and self.snapshot.home.group_settings
        for viewer in viewers if group and (group.admins_start or group.hosts_pause) else ():
            if self.snapshot and viewer.person in self.snapshot.insiders:
                self.look_for_admin(viewer)

    def look_for_admin(self, viewer: Viewer) -> None:
        if viewer.is_admin is None and self.snapshot and (place := self.snapshot.home.place):
            viewer.is_admin = False
            self._tasks.start(self._look_up(place.chat, viewer))

    async def _look_up(self, chat: int, viewer: Viewer) -> None:
        if (
            await self._gateway.setup.roster.is_admin(chat, viewer.person)
            and viewer in self.viewers
        ):
            viewer.is_admin, viewer.controls = True, None
            self.stir(has_changed=True)

    async def _show(
        self, before: Snapshot | None, present: list[Viewer], to_all: bool, events: Sequence[Event]
    ) -> None:
        """Those with a place come first, before anything at all is done for a crowd."""
        snapshot = self.snapshot
        states = States(snapshot, self._gateway, self._spectator_counts.shown) if snapshot else None
        stand = before and snapshot and offers_stand(before.lobby, snapshot.lobby)
        insiders = snapshot.insiders if snapshot else frozenset()
        first = [one for one in present if one.person in insiders]
        rest = [one for one in present if one.person not in insiders]
        starts = range(0, len(rest), SPECTATORS_AT_ONCE)
        for some in (first, *(rest[start : start + SPECTATORS_AT_ONCE] for start in starts)):
            if some is not first:
                await asyncio.sleep(0)
            self._call_away(before, some)
            self._check_admissions(some)
            self._look_for_admins(some)
            for viewer in some:
                if viewer.is_new or not stand:
                    viewer.controls = None
                if (to_all or viewer.is_new) and viewer in self.viewers:
                    await self._send(states, viewer, () if viewer.is_new else events)

    async def _send(self, states: States | None, viewer: Viewer, events: Sequence[Event]) -> None:
        snapshot = self.snapshot
        viewer.is_spectator = not (snapshot and has_a_part(snapshot, viewer.person))
        if snapshot and (member := snapshot.members.get(viewer.person)):
            viewer.t = language(member.language)
        if viewer.called_to or not self.is_admitted(viewer):
            return
        viewer.is_new, t = False, viewer.t
        trusted = snapshot.on_trust.get(viewer.person) if snapshot else None
        viewer.confirmation.expect(trusted, self._limits.confirm_seconds)
        if not (states and snapshot):
            await viewer.socket.send(home(refusal(Why.NO_LOBBY, t), self._gateway.setup.links, t))
        elif viewer.is_spectator and not (viewer.is_admin or viewer.person == snapshot.home.host):
            await viewer.socket.send(states.for_spectators(events, t))
        else:
            await viewer.socket.send(states.for_player(viewer, events))

    async def _pass_on(self, reaction: Reacted) -> None:
        snapshot = self.snapshot
        if not (snapshot and (sender := snapshot.members.get(reaction.person))):
            return
        match = snapshot.played.match
        seat = match.seat_of(sender.id) if match else None
        for viewer in list(filter(self.is_admitted, self.viewers)):
            name = name_of(sender, viewer.t)
            await viewer.socket.send(
                Reaction(type="reaction", emoji=reaction.emoji, seat=seat, name=name)
            )

    async def _count_spectators(self) -> None:
        members = self.snapshot.members if self.snapshot else {}
        # Also one that waits to be admitted to the next game, or the count would dip at each deal.
        shown = (one for one in self.viewers if one.admitted_to or not one.is_new)
        names = {one.person: one.name for one in shown if one.person not in members}
        if (snapshot := self.snapshot) and snapshot.lobby.is_public:
            names = {person: "" for person in names if not snapshot.has_seated(person)}
        if spectator_count := self._spectator_counts.own(names):
            with suppress(StoreAway):
                await pubsub.publish(self._gateway.store, self.lobby_id, spectator_count)
