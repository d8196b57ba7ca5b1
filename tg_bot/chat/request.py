"""A command or tap on its way through a handler: who came, about which lobby, and the answer."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from core.lobby import Actor, GroupSettings, Lobby, Membership, Place, Refused, Why
from core.lobby.intents import Intent
from core.lobby.players import find
from tg_bot.actions.buttons import Press, deep_link
from tg_bot.actions.panels import Caller
from tg_bot.actions.performing import check, perform
from tg_bot.actions.table import Action, Claim
from tg_bot.chat import replies, showing
from tg_bot.chat.incoming import Incoming
from tg_bot.content import Answer, DeferredRender, Screen
from tg_bot.locales import Language, language
from tg_bot.screens.answers import refusal, unless_anonymous
from tg_bot.screens.layout import screen
from tg_bot.service import door, founding, groups
from tg_bot.service.context import Context
from tg_bot.store import large_groups
from tg_bot.store.outgoing import Act, Outgoing, Trace
from tg_bot.store.records import GROUP, Group, Person
from tg_bot.store.windows import LOBBY_SETTINGS, THE_GROUP, Pane, Window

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
class Request:
    context: Context
    incoming: Incoming
    sender: Person | None
    t: Language  # of the chat that it came from
    group_settings: GroupSettings = field(default_factory=GroupSettings)  # of that chat
    answer: Answer = field(default_factory=Answer)
    is_refused: bool = False

    # Who

    @property
    def person(self) -> Person:
        if not self.sender:
            raise Refused(Why.NOT_A_PERSON)
        return self.sender

    @property
    def caller(self) -> Caller:
        return Caller(self.person, self.t)

    @property
    def own_t(self) -> Language:
        """For what only the sender sees."""
        return language(self.sender.language) if self.sender else self.t

    @property
    def answer_t(self) -> Language:
        """For a toast, which only its sender sees, or for its echo."""
        return self.own_t if self.incoming.query else self.t

    @property
    def press(self) -> Press:
        assert self.incoming.press, "this handler is routed to by buttons only"
        return self.incoming.press

    @property
    def actor(self) -> Actor:
        """Whoever speaks in a group can see it, as people in a channel's comments do."""
        player = self.sender.player if self.sender else None
        if self.incoming.from_admin:
            return Actor(player, Membership.ADMIN)
        return Actor(player, Membership.MEMBER if self.incoming.in_group else Membership.UNKNOWN)

    # Where

    async def group(self) -> Group:
        """The group that it came from, even by a button from before it became a supergroup."""
        chat = self.incoming.chat
        known = await self.context.work.get(GROUP, chat)
        if known and known.moved_to:
            chat, known = known.moved_to, await self.context.work.get(GROUP, known.moved_to)
        return known or Group(chat, self.own_t.code)

    async def lobby_id(self) -> str | None:
        """Of the lobby that the button names, or else of the group's."""
        incoming = self.incoming
        if incoming.press and incoming.press.lobby:
            return incoming.press.lobby
        if not incoming.in_group:
            return None
        group = await self.group()
        own = await large_groups.lobby_in(self.context.work, group, incoming.topic)
        if incoming.in_forum or not Place(group.id).is_supergroup:
            return own
        # With topics turned off, what was going on in them goes on in the one chat that is left.
        person = self.sender.id if self.sender else None
        likeliest = max(
            await groups.lobbies_in_use(self.context, group.id),
            key=lambda one: (bool(person and one.takes_part(person)), one.id == own),
            default=None,
        )
        return (likeliest.parent or likeliest.id) if likeliest else own

    async def find_lobby(self) -> Lobby | None:
        lobby, chat = await self.context.load(await self.lobby_id()), self.incoming.chat
        if not lobby:
            return None
        place = lobby.place
        if self.incoming.in_group and not (place and chat in (place.chat, place.former_chat)):
            raise Refused(Why.NOT_YOUR_BUTTON)
        return await door.look(
            self.context, lobby.id, await door.identify(self.context, lobby, self.actor)
        )

    async def lobby(self) -> Lobby:
        if lobby := await self.find_lobby():
            return lobby
        raise Refused(Why.NO_LOBBY)

    async def lobby_or_new(self) -> Lobby:
        """Never a side game."""
        lobby, topic, title = await self.find_lobby(), self.incoming.topic, self.incoming.title
        if not (lobby or self.incoming.in_group):
            raise Refused(Why.NO_LOBBY)
        if not lobby:
            group = await self.group()
            lobby = await founding.lobby_for_group(self.context, group, topic, title, self.sender)
        lobby = await self.context.parent_of(lobby)
        return lobby if lobby.is_in_use or lobby.side_games else await self._brought_here(lobby)

    async def lobbies_with_a_seat(self) -> list[Lobby]:
        id = self.person.id
        return [lobby for lobby in await self.context.lobbies_of(id) if lobby.member(id)]

    # What

    async def perform(
        self,
        action: Action,
        lobby: Lobby | None = None,
        *,
        choice: str | None = None,
        any_game: bool = False,
    ) -> Lobby:
        """In the lobby that it is about, unless told. Its confirmation is the answer to a tap."""
        claim, incoming = self._claim(lobby or await self.lobby(), choice), self.incoming
        tapped = incoming.message if incoming.is_turn and not incoming.in_group else None
        game = None if any_game else self._game_for(action)
        lobby, words = await perform(
            self.context, action, claim, self.actor, self.answer_t, game, tapped
        )
        self.answer = Answer(words)
        return lobby

    async def act(self, lobby: Lobby, intent: Intent) -> Lobby:
        """For a step on the way, which no button names."""
        actor = await door.identify(self.context, lobby, self.actor, intent)
        return await door.perform(self.context, lobby.id, actor, intent)

    async def check(self, action: Action, lobby: Lobby) -> None:
        """That the sender has the right to it."""
        await check(self.context, action, self._claim(lobby), self.actor, self._game_for(action))

    async def show(self, lobby: Lobby, pane: Pane, about: int = 0, in_place: bool = False) -> None:
        if pane in (Pane.LOBBY, Pane.BOARD):
            lobby = await self._brought_here(lobby)
        await showing.open_window(
            self.context, lobby, await self._window(lobby, pane, about), in_place
        )

    async def show_own_place(self, lobby: Lobby) -> None:
        id = self.person.id
        if not lobby.match or (find(lobby.waiting, id) and not lobby.place):
            await self.show(lobby, Pane.LOBBY)
        else:
            await self.show(lobby, Pane.HAND if lobby.match.is_played_by(id) else Pane.BOARD)

    async def hide(self, lobby: Lobby, pane: Pane) -> None:
        await showing.close_window(self.context, lobby, await self._window(lobby, pane))

    # Answers

    def reply(self, purpose: str, content: Screen | DeferredRender, fleeting: bool = False) -> None:
        """Replies with one purpose replace each other while they wait, so none can pile up."""
        chat, topic = self.incoming.chat, self.incoming.topic
        outgoing = Outgoing(chat, self._reply_slot(purpose), Act.NOTIFY, content, topic)
        is_fleeting = fleeting or self.group_settings.tidy_replies
        self.context.work.enqueue(
            replies.fleeting(self.context.work, outgoing) if is_fleeting else outgoing
        )

    def take_back(self, purpose: str) -> None:
        """A fleeting reply, before its time."""
        self.context.work.enqueue(
            Outgoing(self.incoming.chat, self._reply_slot(purpose), Act.REMOVE)
        )

    def tell_in_private(
        self, purpose: str, content: Screen | DeferredRender, trace: Trace | None = None
    ) -> None:
        self.context.work.enqueue(
            Outgoing(self.person.id, purpose, Act.NOTIFY, content, trace=trace)
        )

    def ask(self, slot: str, question: Screen) -> None:
        """A private question, which takes the place of the last one in its slot."""
        self.context.work.enqueue(Outgoing(self.person.id, slot, Act.SHOW, question, repost=True))

    def withdraw(self, slot: str) -> None:
        self.context.work.enqueue(Outgoing(self.person.id, slot, Act.REMOVE))

    def toast(self, words: str) -> None:
        """Seen only after a tap, unless it is echoed."""
        self.answer = Answer(words)

    def echo(self, purpose: str) -> None:
        """A command gets in a message what a tap would have got as a toast."""
        if self.answer.text and not self.incoming.query:
            self.reply(purpose, screen(self.answer.text))

    def refuse_tap(self, why: Why) -> None:
        self.is_refused, words = True, refusal(why, self.own_t)
        asked = self.context.memberships.items()
        may_be_anonymous = any(
            Place(chat).is_supergroup and found is not Membership.ADMIN
            for (chat, _), found in asked
        )
        if may_be_anonymous and why in _NOT_FOR_ADMINS:
            self.answer = Answer(unless_anonymous(words, self.own_t), pop_up=True)
        else:
            self.answer = Answer(words)

    def go_private(self, press: Press) -> None:
        """Open the private chat, where Start does what the button could not."""
        self.answer = Answer(url=deep_link(self.context.setup.bot, press))

    def _reply_slot(self, purpose: str) -> str:
        return f"reply:{self.incoming.topic or self.incoming.thread or 0}:{purpose}"

    def _claim(self, lobby: Lobby, choice: str | None = None) -> Claim:
        press = self.incoming.press or Press("")
        choice = press.choice if choice is None else choice
        return Claim(lobby, press.turn, choice, self.context.setup.new_seed)

    def _game_for(self, action: Action) -> int | None:
        """A button from an earlier game is refused."""
        return self.press.game if self.incoming.press and not action.any_game else None

    async def _window(self, lobby: Lobby, pane: Pane, about: int = 0) -> Window:
        if self.incoming.in_group:
            is_not_the_host = not (self.sender and self.sender.id == lobby.host)
            return Window(
                THE_GROUP, pane, about, is_admin=is_not_the_host and pane in LOBBY_SETTINGS
            )
        person, roster = self.person.id, self.context.setup.roster
        group = lobby.place if pane not in (Pane.HAND, Pane.CHOICE) else None
        is_admin = group is not None and await roster.is_admin(group.chat, person)
        return Window(person, pane, about, self.t.code, is_admin)

    async def _brought_here(self, lobby: Lobby) -> Lobby:
        """Into the comments where it is asked for, or out of them."""
        if not self.incoming.in_group:
            return lobby
        # No update tells when members may post again, so a command has the bot try.
        is_theirs = not lobby.people or bool(self.sender and lobby.member(self.sender.id))
        try_again = is_theirs and not self.incoming.query
        return await groups.show_in_thread(self.context, lobby, self.incoming.thread, try_again)


Handler = Callable[[Request], Awaitable[None]]
