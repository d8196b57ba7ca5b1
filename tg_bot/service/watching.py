"""Finding a game by its code, and reading all that its pages show."""

from dataclasses import dataclass, replace
from functools import cached_property

from core import HouseRules
from core.lobby import Lobby, Moment, Player, sides
from core.lobby.night import GameName
from core.lobby.players import ids_of
from core.results.story import Story, story_of
from tg_bot.service.context import Context
from tg_bot.service.pages import is_on_trust
from tg_bot.store.codes import CODE, HALF, game_code, lobby_half
from tg_bot.store.page_presence import PagePresence
from tg_bot.store.records import LOBBY, LOG, LOGS_KEPT, Log, log_id


@dataclass(frozen=True)
class Snapshot:
    """One game of a lobby at one moment, secrets included. A page gets only views of it."""

    lobby: Lobby
    game: int
    log: Log | None  # once it is over, and for as long as that is kept
    presence: PagePresence
    now: Moment
    parent: Lobby | None = None  # of a side game. While that runs, its players do without
    others: tuple[tuple[GameName, str], ...] = ()  # the games that run beside it, with their codes

    @property
    def code(self) -> str:
        return game_code(self.lobby.id, self.game)

    @property
    def is_latest(self) -> bool:
        return self.game == self.lobby.games

    @property
    def played(self) -> Lobby:
        """The lobby that holds this game: as it was at the end, once that is over."""
        return self.log.lobby if self.log else self.lobby

    @property
    def home(self) -> Lobby:
        """Where its people have their places: for a side game that is over, its parent."""
        return self.lobby if self.lobby.match else self.parent or self.lobby

    @property
    def rules(self) -> HouseRules:
        return (self.lobby if self.is_latest else self.played).settings.rules

    @cached_property
    def story(self) -> Story | None:
        match = self.log.lobby.running if self.log else None
        return story_of(match.game, match.played_for) if match else None

    @cached_property
    def members(self) -> dict[int, Player]:
        """Of its `home`, by id."""
        return {member.id: member for member in self.home.members}

    @cached_property
    def insiders(self) -> frozenset[int]:
        """Whoever has a place here, in the parent, or in a game beside them."""
        in_parent = ids_of(self.parent.members) if self.parent else ()
        return frozenset((*self.members, *in_parent, *(self.parent or self.lobby).playing_beside))

    @property
    def occasion(self) -> tuple[str, int, int]:
        """It changes with each deal whose code a page here would learn, beside this game too."""
        root = self.parent or self.lobby
        return self.code, root.games, root.deals

    def keeps_out(self, person: int) -> bool:
        return (self.parent or self.lobby).kept_out(person) is not None

    def has_seated(self, person: int) -> bool:
        """Even if they have lost that seat since."""
        match = self.played.match
        return match is not None and match.seat_of(person) is not None

    @cached_property
    def on_trust(self) -> dict[int | None, int]:
        """The stamp of a turn that is stored as shown, by the person whose page is to show it."""
        is_trusted = is_on_trust(self.lobby, self.presence)
        return {self.lobby.awaited: self.presence.stamps} if is_trusted else {}

    def is_absent(self, person: int) -> bool:
        """Whether they are a member whose page the lobby does not count on."""
        return not self.presence.of(person) and self.lobby.member(person) is not None

    @cached_property
    def awaited(self) -> int | None:
        return None if self.lobby.match and self.lobby.match.pause else self.lobby.awaited


async def snapshot(context: Context, lobby: Lobby, game: int | None = None) -> Snapshot:
    """At its latest game, unless told."""
    game = lobby.games if game is None else game
    is_over = not lobby.match or game != lobby.games
    log = await context.work.get(LOG, log_id(lobby.id, game)) if is_over else None
    parent = await context.load(lobby.parent) if is_over else None
    return Snapshot(lobby, game, log, await context.page_presence(lobby), context.now, parent)


async def look_around(context: Context, seen: Snapshot) -> Snapshot:
    """With all that those need who are not playing in it. Not for work that commits."""
    parent = seen.parent or await context.load(seen.lobby.parent)
    if seen.lobby.match:
        return replace(seen, parent=parent)
    root = parent or seen.lobby
    games = (root, *await context.work.get_all(LOBBY, sides.side_ids(root)))
    others = ((one.name, game_code(one.id, one.games)) for one in games if one.match and one.name)
    return replace(seen, others=tuple(others))


def called_to(before: Snapshot | None, seen: Snapshot, person: int) -> str | None:
    """The id of another lobby that their page should go on to, now that this has changed."""
    root = seen.parent or seen.lobby
    if root.is_in_a_game(person):
        own = sides.whereabouts(root, person)
        return None if own == seen.lobby.id else own
    if not (before and before.parent and seen.parent):
        return None
    has_reopened = root.is_open and not before.parent.is_open and not seen.lobby.match
    is_dealt_to_others = seen.game != before.game
    is_called = root.member(person) if is_dealt_to_others else has_reopened and root.queued(person)
    return root.id if is_called else None


async def to_open(context: Context, code: str | None, person: int) -> Snapshot | None:
    """Whoever plays gets their own game, whichever of its lobby's games their link was for."""
    if code is None:
        lobby = next(iter(await own_lobbies(context, person)), None)
    else:
        lobby = await _lobby_with(context, code, person)
    if not lobby:
        return None
    root = await context.load(lobby.parent) or lobby
    if root.is_in_a_game(person):
        lobby = await context.load(sides.whereabouts(root, person)) or lobby
    if lobby.member(person):
        return await snapshot(context, lobby)
    linked = await with_code(context, code, person) if code else None
    has_moved_on = root.is_open and root.queued(person)
    is_current = linked and linked.is_latest and not (linked.log and has_moved_on)
    return await snapshot(context, root) if root.member(person) and not is_current else linked


async def with_code(context: Context, code: str, person: int) -> Snapshot | None:
    """That very game, for as long as it is kept."""
    if lobby := await _lobby_with(context, code, person):
        for game in range(lobby.games, max(-1, lobby.games - LOGS_KEPT - 1), -1):
            if game_code(lobby.id, game) == code:
                found = await snapshot(context, lobby, game)
                is_kept = found.log or (found.is_latest and (lobby.is_in_use or lobby.side_games))
                return found if is_kept else None
    return None


async def own_lobbies(context: Context, person: int) -> list[Lobby]:
    """Where they have a seat or wait for one, with the one that most needs them first."""

    def urgency(lobby: Lobby) -> tuple[bool, bool, bool, float]:
        is_playing = lobby.match is not None and lobby.match.is_played_by(person)
        return lobby.awaited == person, is_playing, lobby.is_in_use, lobby.touched.clock

    theirs = (lobby for lobby in await context.lobbies_of(person) if lobby.member(person))
    return sorted(theirs, key=urgency, reverse=True)


async def _lobby_with(context: Context, code: str, person: int) -> Lobby | None:
    if lobby_id := await context.work.get(CODE, code[:HALF]):
        return await context.load(lobby_id)
    # A lobby gets its entry only with its first change while the Mini App is on.
    own = await context.lobbies_of(person)
    return next((lobby for lobby in own if lobby_half(lobby.id) == code[:HALF]), None)
