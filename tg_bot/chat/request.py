"""A command or tap on its way through a handler: who came, about which lobby, and the answer."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field, replace

from core.lobby import Actor, GroupSettings, Lobby, Membership, Place, Refused, Why, rights
from core.lobby.intents import Intent
from tg_bot.actions.buttons import Press, deep_link
from tg_bot.chat import replies, showing
from tg_bot.chat.incoming import Incoming
from tg_bot.content import Answer, DeferredRender, Screen
from tg_bot.locales import Language, language
from tg_bot.screens.answers import Done, confirmation, refusal, unless_anonymous
from tg_bot.screens.layout import screen
from tg_bot.service import door, founding, groups, topics
from tg_bot.service.context import Context
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.records import GROUP, Group, Person
from tg_bot.store.trails import Trace
from tg_bot.store.windows import THE_GROUP, Pane, Window

_NOT_FOR_ADMINS = frozenset(
    {
        Why.NOT_HOST,
        Why.NOT_SEATED,
        Why.NOT_PLAYING,
        Why.NOT_ADMIN,
        Why.ADMINS_START,
        Why.HOSTS_PAUSE,
    }
)


@dataclass(slots=True, kw_only=True)
class Request(Context):
    incoming: Incoming
    sender: Person | None
    t: Language  # of the chat that it came from
    group_settings: GroupSettings = field(default_factory=GroupSettings)  # of that chat
    answer: Answer = field(default_factory=Answer)
    _memberships: dict[int, Membership] = field(default_factory=dict)
    _may_be_anonymous: bool = False

    # Who

    @property
    def person(self) -> Person:
        if not self.sender:
            raise Refused(Why.NOT_A_PERSON)
        return self.sender

    @property
    def own_t(self) -> Language:
        """For what only the sender sees."""
        return language(self.sender.language) if self.sender else self.t

    @property
    def press(self) -> Press:
        assert self.incoming.press, "this handler is routed to by buttons only"
        return self.incoming.press

    async def actor(self, lobby: Lobby, intent: Intent | None = None) -> Actor:
        """Telegram is asked who the sender is in the group only if the answer matters."""
        actor = Actor(self.sender.player if self.sender else None)
        if self.incoming.from_admin:
            return replace(actor, membership=Membership.ADMIN)
        if not (lobby.place and self.sender):
            return actor
        # Whoever speaks in the group can see it, as people in a channel's comments do.
        is_stranger = not self.incoming.in_group and not lobby.takes_part(actor.id)
        needs_admin = intent and rights.hangs_on_being_admin(lobby, actor, intent, self.now)
        if is_stranger or needs_admin:
            actor = replace(actor, membership=await self._membership(lobby.place.chat, is_stranger))
        if needs_admin and lobby.place.is_supergroup and not actor.is_admin:
            self._may_be_anonymous = True
        return actor

    # Where

    async def group(self) -> Group:
        """The group that it came from, even by a button from before it became a supergroup."""
        chat = self.incoming.chat
        known = await self.work.get(GROUP, chat)
        if known and known.moved_to:
            chat, known = known.moved_to, await self.work.get(GROUP, known.moved_to)
        return known or Group(chat, self.own_t.code)

    async def lobby_id(self) -> str | None:
        """Of the lobby that the button names, or else of the group's."""
        incoming = self.incoming
        if incoming.press and incoming.press.lobby:
            return incoming.press.lobby
        if not incoming.in_group:
            return None
        group = await self.group()
        own = await topics.lobby_id_in(self.work, group, incoming.topic)
        if incoming.in_forum or not Place(group.id).is_supergroup:
            return own
        # With topics turned off, what was going on in them goes on in the one chat that is left.
        person = self.sender.id if self.sender else None
        likeliest = max(
            await groups.lobbies_in_use(self, group.id),
            key=lambda one: (bool(person and one.takes_part(person)), one.id == own),
            default=None,
        )
        return (likeliest.parent or likeliest.id) if likeliest else own

    async def find_lobby(self) -> Lobby | None:
        lobby, chat = await self.load(await self.lobby_id()), self.incoming.chat
        if not lobby:
            return None
        place = lobby.place
        if self.incoming.in_group and not (place and chat in (place.chat, place.former_chat)):
            raise Refused(Why.NOT_YOUR_BUTTON)
        return await door.look(self, lobby.id, await self.actor(lobby))

    async def lobby(self) -> Lobby:
        if lobby := await self.find_lobby():
            return lobby
        raise Refused(Why.NO_LOBBY)

    async def parent_of(self, lobby: Lobby) -> Lobby:
        """Where its people gather, which for any but a side game is the lobby itself."""
        if not lobby.parent:
            return lobby
        if parent := await self.load(lobby.parent):
            return parent
        raise Refused(Why.NO_LOBBY)

    async def lobby_or_new(self) -> Lobby:
        """Never a side game."""
        lobby, topic, title = await self.find_lobby(), self.incoming.topic, self.incoming.title
        if not (lobby or self.incoming.in_group):
            raise Refused(Why.NO_LOBBY)
        if not lobby:
            group = await self.group()
            lobby = await founding.lobby_for_group(self, group, topic, title, self.sender)
        lobby = await self.parent_of(lobby)
        return lobby if lobby.is_in_use or lobby.side_games else await self._brought_here(lobby)

    async def lobbies_with_a_seat(self) -> list[Lobby]:
        id = self.person.id
        return [lobby for lobby in await self.lobbies_of(id) if lobby.member(id)]

    # What

    async def perform(self, lobby: Lobby, intent: Intent, any_game: bool = False) -> Lobby:
        """A button from an earlier game is refused, unless it serves `any_game`."""
        incoming, actor = self.incoming, await self.actor(lobby, intent)
        tapped = incoming.message if incoming.is_turn and not incoming.in_group else None
        return await door.perform(self, lobby.id, actor, intent, self._game(any_game), tapped)

    async def check(self, lobby: Lobby, intent: Intent, any_game: bool = False) -> None:
        actor = await self.actor(lobby, intent)
        await door.check(self, lobby.id, actor, intent, self._game(any_game))

    async def may(self, lobby: Lobby, intent: Intent) -> bool:
        return rights.allows(lobby, await self.actor(lobby, intent), intent, self.now)

    async def show(self, lobby: Lobby, pane: Pane, about: int = 0, in_place: bool = False) -> None:
        if pane in (Pane.LOBBY, Pane.BOARD):
            lobby = await self._brought_here(lobby)
        await showing.open_window(self, lobby, self._window(pane, about), in_place)

    async def hide(self, lobby: Lobby, pane: Pane) -> None:
        await showing.close_window(self, lobby, self._window(pane))

    # Answers

    def enqueue(self, messages: Iterable[Outgoing]) -> None:
        """Among a channel's comments, only what replies to the channel's post is seen."""
        chat, thread = self.incoming.chat, self.incoming.thread
        for outgoing in messages:
            self.work.enqueue(
                replace(outgoing, reply_to=thread) if thread and outgoing.chat == chat else outgoing
            )

    def reply(self, purpose: str, content: Screen | DeferredRender, fleeting: bool = False) -> None:
        """Replies with one purpose replace each other while they wait, so none can pile up."""
        chat, topic = self.incoming.chat, self.incoming.topic
        outgoing = Outgoing(chat, self._reply_slot(purpose), Act.NOTIFY, content, topic)
        is_fleeting = fleeting or self.group_settings.tidy_replies
        self.enqueue([replies.fleeting(self.work, outgoing) if is_fleeting else outgoing])

    def take_back(self, purpose: str) -> None:
        """A fleeting reply, before its time."""
        self.work.enqueue(Outgoing(self.incoming.chat, self._reply_slot(purpose), Act.REMOVE))

    def tell_in_private(
        self, purpose: str, content: Screen | DeferredRender, trace: Trace | None = None
    ) -> None:
        self.work.enqueue(Outgoing(self.person.id, purpose, Act.NOTIFY, content, trace=trace))

    def ask(self, slot: str, question: Screen, in_place: bool = False) -> None:
        """A private question, which takes the place of the last one in its slot."""
        self.work.enqueue(Outgoing(self.person.id, slot, Act.SHOW, question, repost=not in_place))

    def update(self, slot: str, question: Screen) -> None:
        """Edit a private question, if it is on screen."""
        self.work.enqueue(Outgoing(self.person.id, slot, Act.REFRESH, question))

    def withdraw(self, slot: str) -> None:
        self.work.enqueue(Outgoing(self.person.id, slot, Act.REMOVE))

    def toast(self, done: Done) -> None:
        """Seen only after a tap."""
        self.answer = Answer(confirmation(done, self.own_t))

    def confirm(self, done: Done) -> None:
        """Seen after a command too."""
        if self.incoming.query:
            self.toast(done)
        else:
            self.reply(done.name, screen(confirmation(done, self.t)))

    def refuse_tap(self, why: Why) -> None:
        words = refusal(why, self.own_t)
        if self._may_be_anonymous and why in _NOT_FOR_ADMINS:
            self.answer = Answer(unless_anonymous(words, self.own_t), pop_up=True)
        else:
            self.answer = Answer(words)

    def go_private(self, press: Press) -> None:
        """Open the private chat, where Start does what the button could not."""
        self.answer = Answer(url=deep_link(self.setup.bot, press))

    def _reply_slot(self, purpose: str) -> str:
        return f"reply:{self.incoming.topic or self.incoming.thread or 0}:{purpose}"

    def _game(self, any_game: bool) -> int | None:
        return self.press.game if self.incoming.press and not any_game else None

    def _window(self, pane: Pane, about: int = 0) -> Window:
        if self.incoming.in_group:
            return Window(THE_GROUP, pane, about)
        return Window(self.person.id, pane, about, self.t.code)

    async def _brought_here(self, lobby: Lobby) -> Lobby:
        """Into the comments where it is asked for, or out of them."""
        incoming = self.incoming
        if not (incoming.in_group and lobby.place):
            return lobby
        # No update tells when members may post again, so a command has the bot try.
        is_theirs = not lobby.people or bool(self.sender and lobby.member(self.sender.id))
        cut_off = lobby.cut_off and not (is_theirs and not incoming.query)
        if (incoming.thread, cut_off) == (lobby.place.thread, lobby.cut_off):
            return lobby
        place = replace(lobby.place, thread=incoming.thread)
        current = await self.catch_up(lobby.id) or lobby
        return await self.save(replace(current, place=place, cut_off=cut_off))

    async def _membership(self, chat: int, is_stranger: bool) -> Membership:
        """Only a stranger is looked up by themselves, which holds up no chat but their own."""
        setup, person = self.setup, self.person.id
        if chat in self._memberships:
            found = self._memberships[chat]
        elif is_stranger or not setup.roster:
            found = await setup.membership(chat, person)
        elif await setup.roster.is_admin(chat, person):
            found = Membership.ADMIN
        else:
            found = Membership.UNKNOWN
        self._memberships[chat] = found
        return Membership.MEMBER if found is Membership.OUTSIDER and not is_stranger else found


Handler = Callable[[Request], Awaitable[None]]
