"""A signed-in page's messages, one after another."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import assert_never

from core.game import PRINTED_RULES
from core.lobby import Lobby, Why
from tg_bot.locales import language
from tg_bot.mini_app import claims, messages
from tg_bot.mini_app.claims import Once, Response
from tg_bot.mini_app.clients import Client, Viewer, as_signed
from tg_bot.mini_app.gateway import Gateway, Unavailable
from tg_bot.mini_app.home import menu_of
from tg_bot.mini_app.page_socket import CloseReason
from tg_bot.mini_app.player_views import States, player_view_of
from tg_bot.mini_app.replays import Replays
from tg_bot.mini_app.room import Room
from tg_bot.mini_app.rooms import Rooms
from tg_bot.screens.answers import log_is_gone, refusal
from tg_bot.screens.page import sheets
from tg_bot.screens.page.frames import Beat, Games, Replay, Spectators
from tg_bot.screens.page.state import home
from tg_bot.service import people, watching
from tg_bot.service.context import Context
from tg_bot.service.watching import Snapshot
from tg_bot.store import StoreAway, pubsub
from tg_bot.store.page_presence import NOBODY
from tg_bot.store.pubsub import Reacted
from tg_bot.store.records import PERSON, Person
from tg_bot.tasks import Tasks

# A beat this soon after the last sign of life is not worth a commit. The next comes 4 s later.
FRESH_SECONDS = 5

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self, gateway: Gateway, rooms: Rooms, replays: Replays, viewer: Viewer, client: Client
    ) -> None:
        self._gateway, self._rooms, self._replays = gateway, rooms, replays
        self._viewer, self._client = viewer, client
        self._limits = gateway.setup.limits
        self._following, self._replaying = Tasks(), Tasks()
        self._room: Room | None = None
        self._rules = PRINTED_RULES  # of a game that it shows with no room
        self._attended_at: float | None = None  # None while the lobby does not count on this page
        self._busy = asyncio.Lock()  # with a message, or with going on to another room

    async def hold(self, hello: messages.Hello) -> None:
        """Until the socket closes. Raises `Unavailable`."""
        viewer = self._viewer
        if known := await self._read_language():
            await self._renew(known)
        await (self._go_home() if hello.home and not hello.game else self._open(hello.game))
        await self._send_games()
        self._following.start(self.guarded(self._follow_calls))
        while message := await viewer.socket.receive(
            self._limits.silence_seconds, CloseReason.SILENT
        ):
            viewer.heard_at = time.monotonic()
            async with self._busy:
                await self._answer(message)

    async def end(self) -> None:
        await self._following.finish(0)
        await self._replaying.finish(0)
        # After a restart the page is back in a moment, and if not, the lobby's timer notices.
        close_reason = self._viewer.socket.close_reason
        if close_reason in (CloseReason.RESTARTING, CloseReason.TRY_AGAIN):
            self._attended_at = None
        with suppress(Unavailable):
            await self._leave_room(silently=close_reason is CloseReason.SILENT)

    async def guarded(self, job: Callable[[], Awaitable[None]]) -> None:
        """A job that fails closes the socket."""
        try:
            await job()
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("could not serve a page")
            self._viewer.socket.hang_up(CloseReason.TRY_AGAIN)  # its next hello finds the game

    async def _answer(self, message: messages.Message) -> None:
        viewer = self._viewer
        match message:
            case messages.Beat():
                if time.monotonic() - viewer.socket.sent_at > self._limits.fresh_frame_seconds:
                    await viewer.socket.send(Beat(type="beat"))
                if self._owes_a_sign_of_life():
                    await self._attend()
            case messages.Seen() if viewer.confirmation.take(message.stamp):
                self._attended_at = time.monotonic()
            case messages.Seen():
                await self._attend(message.stamp)
            case messages.Visible():
                await self._set_visible(message.visible)
            case messages.Move() | messages.Do():
                await self._respond(partial(claims.claim, message))
            case messages.React():
                await self._react(message.emoji)
            case messages.Open():
                await self._open(message.game)
            case messages.Press():
                await self._press(message)
            case messages.GoHome():
                await self._go_home()
            case messages.AskForMenu():
                await self._send_menu()
            case messages.AskForGames():
                await self._send_games()
            case messages.AskForRules():
                snapshot = self._room and self._room.snapshot
                rules = snapshot.rules if snapshot else self._rules
                await viewer.socket.send(sheets.rules(rules, viewer.t))
            case messages.AskForReplay():
                await self._replaying.finish(0)
                job = partial(self._send_replay, message.game, message.in_parts)
                self._replaying.start(self.guarded(job))
            case messages.Hello():
                viewer.socket.hang_up(CloseReason.NOT_UNDERSTOOD)
            case _:
                assert_never(message)

    async def _respond(self, job: Callable[..., Awaitable[Response]]) -> None:
        viewer, shown = self._viewer, self._shown
        response = await self._gateway.claim(Once(partial(job, viewer, shown), shown))
        for frame in response.frames:
            await viewer.socket.send(frame)
        if self._room and self._room.lobby_id == response.leads_to:
            await self._attend()
        elif response.leads_to:
            await self._go_on_to(response.leads_to)

    async def _press(self, message: messages.Press) -> None:
        viewer, t = self._viewer, self._viewer.t
        await self._respond(partial(claims.press, self._gateway.actions, message))
        await self._read_language()
        if viewer.t is not t and self._room:
            viewer.is_new = True
            self._room.stir()
        elif viewer.t is not t:
            await self._go_home()

    @property
    def _shown(self) -> str | None:
        """The lobby on its screen."""
        room = self._room
        return room.lobby_id if room and room.snapshot and room.is_admitted(self._viewer) else None

    # Who

    async def _read_language(self) -> Person | None:
        viewer = self._viewer
        known = await self._gateway.read(lambda c: c.work.get(PERSON, viewer.person))
        viewer.t = language(known.language if known else viewer.identity.language_code)
        return known

    async def _renew(self, known: Person) -> None:
        """Someone with no chat has no other way to tell of a new name."""

        async def renew(context: Context) -> None:
            if person := await context.work.get(PERSON, known.id):
                await people.update(context, as_signed(person, self._viewer.identity, context))

        if known.app_only:
            await self._gateway.change(renew)

    # Which game

    async def _open(self, code: str | None) -> None:
        viewer, t = self._viewer, self._viewer.t
        snapshot = await self._gateway.read(lambda c: watching.to_open(c, code, viewer.person))
        if not (snapshot and self._room and self._room.lobby_id == snapshot.lobby.id):
            await self._leave_room()
        if not snapshot:
            await self._go_home(log_is_gone(t) if code else None)
        elif not snapshot.is_latest:  # an old link shows its own game, and no later one
            await self._show_past(snapshot)
        elif self._room:
            viewer.is_new = True
            self._room.stir()
        else:
            await self._enter(snapshot.lobby)

    async def _show_past(self, snapshot: Snapshot) -> None:
        viewer = self._viewer
        if why := await self._rooms.access.why_not(snapshot, viewer.person, viewer.t):
            await self._go_home(why)
            return
        await self._leave_room()
        self._rules = snapshot.rules
        states = States(snapshot, self._gateway, Spectators(count=0, names=[]))
        await viewer.socket.send(states.for_spectators((), viewer.t))

    async def _follow_calls(self) -> None:
        viewer = self._viewer
        while await viewer.call.wait():
            viewer.call.clear()
            async with self._busy:
                if viewer.called_to:
                    await self._go_on_to(viewer.called_to)
                if viewer.confirmation.is_late:
                    viewer.confirmation.is_late = False
                    await self._attend()
            if (room := self._room) and room.snapshot and not room.is_admitted(viewer):
                await self._seek_admission(room, room.snapshot)

    async def _seek_admission(self, room: Room, snapshot: Snapshot) -> None:
        """A crowd takes Telegram a while, and meanwhile the page's beats are answered."""
        viewer, why = self._viewer, None
        if room.has_room_for(viewer):
            why = await self._rooms.access.why_not(snapshot, viewer.person, viewer.t)
        async with self._busy:
            if room is not self._room or room.is_admitted(viewer):
                return
            if why or not room.has_room_for(viewer):
                too_many = viewer.t("Too many people are watching this game. Try again later.")
                await self._go_home(why or too_many)
            else:
                viewer.admitted_to, viewer.is_new = snapshot.occasion, True
                room.stir()

    async def _go_home(self, why: str | None = None) -> None:
        viewer, self._rules = self._viewer, PRINTED_RULES
        await self._leave_room()
        await viewer.socket.send(home(why, self._gateway.setup.links, viewer.t))

    async def _go_on_to(self, lobby_id: str) -> None:
        lobby = await self._gateway.read(lambda context: context.load(lobby_id))
        self._viewer.called_to = None
        await self._leave_room()
        if lobby:
            await self._enter(lobby, was_led=True)
        else:
            await self._go_home(refusal(Why.NO_LOBBY, self._viewer.t))

    async def _enter(self, lobby: Lobby, was_led: bool = False) -> None:
        self._room = self._rooms.enter(lobby, self._viewer)
        if lobby.member(self._viewer.person):
            await self._attend(was_led=was_led)

    async def _leave_room(self, silently: bool = False) -> None:
        if room := self._room:
            self._room = None
            self._rooms.leave(room, self._viewer)
            await self._depart(room, silently)

    # Being there

    async def _set_visible(self, is_visible: bool) -> None:
        self._viewer.is_visible = is_visible
        if self._room:
            self._room.stir()
            await (self._attend() if is_visible else self._depart(self._room))

    def _owes_a_sign_of_life(self) -> bool:
        snapshot, person = self._room and self._room.snapshot, self._viewer.person
        if not snapshot:
            return False
        if self._attended_at is None:
            return snapshot.lobby.member(person) is not None
        is_due = person == snapshot.awaited and time.monotonic() - self._attended_at > FRESH_SECONDS
        return is_due or snapshot.is_absent(person)

    async def _attend(self, stamp: int | None = None, was_led: bool = False) -> None:
        room, viewer = self._room, self._viewer
        if room and viewer.is_visible and (viewer.is_new or not viewer.is_spectator):
            self._attended_at, stamp = time.monotonic(), viewer.confirmation.given or stamp
            attend = self._gateway.attend
            await room.presence.change(
                lambda c: attend(c, room.lobby_id, viewer.person, stamp, was_led)
            )

    async def _depart(self, room: Room, silently: bool = False) -> None:
        """A second page at another replica attends again with its next beat."""
        person, has_attended = self._viewer.person, self._attended_at is not None
        self._attended_at = None
        lately = time.monotonic() - self._limits.between_beats  # or else its socket is dead
        is_looking = (
            one.is_visible and one.heard_at > lately for one in room.viewers if one.person == person
        )
        if has_attended and not any(is_looking):
            depart = self._gateway.depart
            await room.presence.change(lambda c: depart(c, room.lobby_id, person, silently))

    # What it asks for

    async def _react(self, emoji: str) -> None:
        room, person = self._room, self._viewer.person
        may = room and room.snapshot and person in room.snapshot.members
        if room and may and self._client.reactions.take(time.monotonic()):
            with suppress(StoreAway):
                await pubsub.publish(self._gateway.store, room.lobby_id, Reacted(person, emoji))

    async def _send_menu(self) -> None:
        viewer = self._viewer
        if self._room and self._shown:
            self._room.look_for_admin(viewer)
        await viewer.socket.send(await self._gateway.read(partial(menu_of, viewer, self._shown)))

    async def _send_games(self) -> None:
        viewer = self._viewer

        async def snapshots(context: Context) -> list[Snapshot]:
            lobbies = await watching.own_lobbies(context, viewer.person)
            return [Snapshot(lobby, lobby.games, None, NOBODY, context.now) for lobby in lobbies]

        views = (
            player_view_of(one, viewer.person, self._gateway, viewer.t)
            for one in await self._gateway.read(snapshots)
        )
        rows = [sheets.game_row(player_view, viewer.t) for player_view in views]
        await viewer.socket.send(Games(type="games", games=rows))

    async def _send_replay(self, code: str, in_parts: bool) -> None:
        """At its reader's pace, so that a part at most stands before any other frame."""
        viewer = self._viewer
        if not self._client.replays.take(time.monotonic()):
            too_many = viewer.t("That's a lot of replays! Try again in a few seconds.")
            await self._refuse_replay(code, too_many)
            return
        snapshot = await self._gateway.read(lambda c: watching.with_code(c, code, viewer.person))
        if snapshot and (
            why := await self._rooms.access.why_not(snapshot, viewer.person, viewer.t)
        ):
            await self._refuse_replay(code, why)
            return
        parts = await self._replays.parts(snapshot, viewer.t) if snapshot else ()
        for frame in self._replays.frames(code, parts, in_parts):
            await viewer.socket.drained()
            await viewer.socket.send(frame)

    async def _refuse_replay(self, code: str, why: str) -> None:
        await self._viewer.socket.send(
            Replay(type="replay", game=code, start=0, more=False, refusal=why, steps=[])
        )
