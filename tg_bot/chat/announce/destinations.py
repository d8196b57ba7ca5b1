"""The chats that a lobby's screens go to."""

from dataclasses import dataclass, replace
from functools import partial

from core.lobby import Actor, Lobby, Membership, Player
from tg_bot.actions.offers import as_offered, works
from tg_bot.content import DeferredRender, Screen, Subject
from tg_bot.locales import Language, language
from tg_bot.screens.lobby_buttons import Reader
from tg_bot.store.outgoing import Act, Outgoing, Trace
from tg_bot.store.windows import THE_GROUP, Window


@dataclass(frozen=True, slots=True)
class Destination:
    chat: int
    topic: int | None
    t: Language
    thread: int | None = None
    viewer: Actor | None = None  # None in a group

    def offer(self, screen: Screen, lobby: Lobby) -> Screen:
        return as_offered(screen, lobby, self.viewer)

    def reader_of(self, lobby: Lobby) -> Reader:
        return Reader(self.chat < 0, partial(works, lobby, self.viewer))

    def outgoing(
        self, lobby: Lobby, purpose: str, act: Act, content: Screen | DeferredRender | None = None
    ) -> Outgoing:
        """Someone with no chat has no message on show, so the commit drops theirs."""
        slot, has_no_chat = f"{lobby.id}:{purpose}", self.viewer and not self.viewer.person.has_chat
        return Outgoing(
            self.chat,
            slot,
            act,
            content,
            self.topic,
            lobby.id,
            reply_to=self.thread,
            if_shown=bool(has_no_chat),
            is_public=lobby.is_public,
        )

    def notify(self, lobby: Lobby, purpose: str, content: Screen | DeferredRender) -> Outgoing:
        return self.outgoing(lobby, purpose, Act.NOTIFY, content)

    def tell(self, lobby: Lobby, purpose: str, content: Screen | DeferredRender) -> Outgoing:
        """A notice that a private chat keeps no longer than the game."""
        trace = Trace.NOTICE if self.chat > 0 else None
        return replace(self.notify(lobby, purpose, content), trace=trace)

    def deferred(self, lobby: Lobby, subject: Subject, seat: int | None = None) -> DeferredRender:
        reader = self.chat if self.chat > 0 else None
        return DeferredRender(subject, self.t.code, lobby.id, lobby.games, seat, reader=reader)


def private(player: Player) -> Destination:
    return Destination(player.id, None, language(player.language), viewer=Actor(player))


def group(lobby: Lobby) -> Destination | None:
    if not (place := lobby.place):
        return None
    return Destination(place.chat, place.topic, language(lobby.settings.language), place.thread)


def audience(lobby: Lobby) -> list[Destination]:
    """Where something is told to the whole lobby: its group, or else each person's chat."""
    there = group(lobby)
    return [there] if there else [private(one) for one in lobby.members if one.is_person]


def game_audience(lobby: Lobby) -> list[Destination]:
    """The same for news of its game, which stays out of a group that others share."""
    return list(map(private, lobby.running.people)) if lobby.is_one_of_several else audience(lobby)


def own_group(lobby: Lobby) -> Destination | None:
    """Its group, unless other games share that group's few messages a minute."""
    return None if lobby.is_one_of_several else group(lobby)


def chat_of(window: Window, lobby: Lobby) -> Destination:
    if window.reader == THE_GROUP and (there := group(lobby)):
        return there
    reader = lobby.member(window.reader) or Player(window.reader, language=window.language)
    to = private(reader)
    return replace(to, viewer=Actor(reader, Membership.ADMIN)) if window.is_admin else to


def anew(outgoing: Outgoing) -> Outgoing:
    """As a new message at the bottom of its chat, in place of the one that showed it."""
    return replace(outgoing, act=Act.SHOW, repost=True, calm=False)
