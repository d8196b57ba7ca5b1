"""Actions about one person, which features add. Each is written once, for a chat and a page."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from core.challenges.progress import Verdict
from core.lobby import Lobby, MatchView, Refused, Why
from tg_bot.actions.buttons import Press
from tg_bot.content import Button, InlineResult, Links, Screen
from tg_bot.locales import Language
from tg_bot.service import people
from tg_bot.service.context import Context
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.records import Person


@dataclass(frozen=True, slots=True)
class Caller:
    person: Person  # a page's reader is not stored until they play or choose something
    t: Language
    on_page: bool = False
    beside: str | None = None  # the lobby that their page shows

    @property
    def id(self) -> int:
        return self.person.id

    async def enrolled(self, context: Context) -> Person:
        """As someone who is about to play."""
        if not self.person.can_play:
            raise Refused(Why.NO_PRIVATE_CHAT)
        await people.update(context, self.person)
        return self.person

    def check_is_reachable(self) -> None:
        if not self.person.reachable:
            raise Refused(Why.NO_WRITE_ACCESS if self.person.app_only else Why.NO_PRIVATE_CHAT)


@dataclass(frozen=True, slots=True)
class Panel:
    """Any screen can be one. A chat shows it as a message, and a page as a sheet."""

    name: str  # of the action that opens it
    screen: Screen
    _: KW_ONLY
    # Each but "once" takes the place of the last panel of its name.
    shown: Literal["anew", "in place", "if open", "once"] = "anew"
    confirmation: str | None = None
    is_pending: bool = False  # it will say more in a moment
    offers_app: bool = False
    follows_lobby: bool = False  # so a page asks for it again when its lobby changes


def take_away(context: Context, person: int, name: str) -> None:
    """The panel of that name in their chat, once what it says is out of date."""
    context.work.enqueue(Outgoing(person, name, Act.REMOVE, if_shown=True))


@dataclass(frozen=True, slots=True)
class Walkthrough:
    """A finished game, which a page steps through and a chat is told."""

    title: str
    game: Lobby
    told: Screen


Reply = Panel | Walkthrough | Lobby | None  # a lobby is one to go to
PanelAction = Callable[[Context, Caller, Press], Awaitable[Reply]]
PanelActions = Mapping[str, PanelAction]
InlineSource = Callable[[Context, Caller, str], Awaitable[InlineResult | None]]  # of a query


@dataclass(frozen=True, slots=True)
class Epilogue:
    """What a feature adds to a game's ending."""

    lines: Sequence[str | Literal[False] | None]
    rows: Sequence[Sequence[Button]]


# Of an ended game, with the verdict in its log.
EpilogueMaker = Callable[[MatchView, Verdict | None, Links, Language], Epilogue | None]
