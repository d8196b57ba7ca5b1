"""A request on its way through a handler: who asks, about which lobby, and how to answer."""

import secrets
from dataclasses import dataclass, field, replace

from core.lobby import Lobby, Place, Player, Refused, Why, hosting
from core.lobby.presence import presence_of
from tg_bot.announce.destinations import Destination
from tg_bot.announce.destinations import group as group_of
from tg_bot.content import Answer, Recipe, Screen
from tg_bot.handlers.incoming import Incoming
from tg_bot.locales import Language, language
from tg_bot.screens.answers import Done, confirmation
from tg_bot.screens.buttons import LOBBY_ID_BYTES, Press, deep_link
from tg_bot.screens.layout import screen
from tg_bot.service import people
from tg_bot.service.context import Context, Membership
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import GROUP, Group, Person


@dataclass(slots=True, kw_only=True)
class Visit(Context):
    incoming: Incoming
    sender: Person | None
    t: Language  # of the chat that it came from
    answer: Answer = field(default_factory=Answer)

    # Who

    @property
    def person(self) -> Person:
        if not self.sender:
            raise Refused(Why.NOT_A_PERSON)
        return self.sender

    @property
    def player(self) -> Player:
        return self.person.player

    @property
    def own_t(self) -> Language:
        """For what only the sender sees."""
        return language(self.sender.language) if self.sender else self.t

    @property
    def press(self) -> Press:
        assert self.incoming.press, "this handler is routed to by buttons only"
        return self.incoming.press

    async def update_sender(self, person: Person) -> None:
        self.sender = person
        await people.update(self, person)

    async def in_charge(self, lobby: Lobby) -> Lobby | None:
        """The lobby to go on with if the sender is its host or an admin of its group."""
        if self.incoming.from_admin:
            return lobby
        if hosted := hosting.take_charge(lobby, self.person.id, self.now):
            return hosted
        return lobby if await self._membership(lobby) is Membership.ADMIN else None

    async def hosted_lobby(self) -> Lobby:
        if lobby := await self.in_charge(await self.lobby()):
            return lobby
        raise Refused(Why.NOT_HOST)

    # Where

    async def group(self) -> Group:
        """The group that it came from, even by a button from before it became a supergroup."""
        chat = self.incoming.chat
        known = await self.work.get(GROUP, chat)
        if known and known.moved_to:
            chat, known = known.moved_to, await self.work.get(GROUP, known.moved_to)
        return known or Group(chat, self.own_t.code)

    async def find_lobby(self) -> Lobby | None:
        """The lobby that the button names, or else the one of the chat."""
        incoming = self.incoming
        if incoming.press and incoming.press.lobby:
            lobby = await self.load(incoming.press.lobby)
            if lobby:
                await self._check_origin(lobby)
        elif incoming.in_group:
            lobby = await self.load((await self.group()).lobbies.get(incoming.topic or 0))
        else:
            return None
        place = lobby and lobby.place
        if lobby and place and place.chat == incoming.chat and place.title != incoming.title:
            return await self.save(replace(lobby, place=replace(place, title=incoming.title)))
        return lobby

    async def lobby(self) -> Lobby:
        if lobby := await self.find_lobby():
            return lobby
        raise Refused(Why.NO_LOBBY)

    async def current_lobby(self) -> Lobby:
        """As `lobby`, but a button from an earlier game is refused."""
        lobby = await self.lobby()
        if self.incoming.press and self.press.game != lobby.games:
            raise Refused(Why.OUT_OF_DATE)
        return lobby

    async def lobby_or_new(self) -> Lobby:
        if lobby := await self.find_lobby():
            return lobby
        if not self.incoming.in_group:
            raise Refused(Why.NO_LOBBY)
        group, topic = await self.group(), self.incoming.topic
        if lobby := await self.load(group.lobbies.get(topic or 0)):
            return lobby  # the button named one that is gone, and this has taken its place
        lobby = await self.new_lobby(Place(group.id, topic, self.incoming.title))
        self.work.put(
            GROUP, group.id, replace(group, lobbies=group.lobbies | {topic or 0: lobby.id})
        )
        return lobby

    async def new_lobby(self, place: Place | None, solo: bool = False) -> Lobby:
        settings = replace(self.setup.new_lobby, language=self.t.code)
        if solo:  # nobody is kept waiting
            settings = replace(settings, turn_seconds=None)
        id = secrets.token_urlsafe(LOBBY_ID_BYTES)
        return await self.save(Lobby(id, place, settings, self.now, solo))

    def here(self, lobby: Lobby) -> Destination:
        """Where to show the sender something of a lobby."""
        there = group_of(lobby) if self.incoming.in_group else None
        return there or Destination(self.incoming.chat, None, self.t)

    # Answers

    def reply(self, purpose: str, content: Screen | Recipe) -> None:
        """Replies with one purpose replace each other while they wait, so none can pile up."""
        chat, topic = self.incoming.chat, self.incoming.topic
        self.work.post(Post(chat, f"reply:{topic or 0}:{purpose}", Act.NOTIFY, content, topic))

    def toast(self, done: Done) -> None:
        """Seen only after a tap."""
        self.answer = Answer(confirmation(done, self.own_t))

    def confirm(self, done: Done) -> None:
        """Seen after a command too."""
        if self.incoming.query:
            self.toast(done)
        else:
            self.reply(done.name, screen(confirmation(done, self.t)))

    def go_private(self, press: Press) -> None:
        """Open the private chat, where Start does what the button could not."""
        self.answer = Answer(url=deep_link(self.setup.bot, press))

    async def _check_origin(self, lobby: Lobby) -> None:
        place, incoming = lobby.place, self.incoming
        if incoming.in_group:
            if not place or incoming.chat not in (place.chat, place.former_chat):
                raise Refused(Why.NOT_YOUR_BUTTON)
        elif lobby.solo and lobby.id != self.person.solo_lobby:
            raise Refused(Why.NOT_YOUR_BUTTON)
        elif not self._takes_part(lobby) and await self._membership(lobby) is Membership.OUTSIDER:
            raise Refused(Why.NOT_A_MEMBER)

    def _takes_part(self, lobby: Lobby) -> bool:
        id = self.person.id
        presence = presence_of(lobby, id)
        is_joining = any(newcomer.player.id == id for newcomer in lobby.newcomers)
        return bool(lobby.player(id) or is_joining or (presence and not presence.is_gone))

    async def _membership(self, lobby: Lobby) -> Membership:
        if not lobby.place:
            return Membership.UNKNOWN
        return await self.setup.membership(lobby.place.chat, self.person.id)
