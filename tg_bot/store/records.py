"""What is stored besides lobbies, and the name that each kind of record has in Redis."""

from dataclasses import dataclass, field

from core.cards import DECK
from core.challenges.progress import Progress, Verdict
from core.lobby import GroupSettings, Lobby, Match, Player
from core.results.ratings import RatingChange, Standing
from core.results.statistics import Achievement, Statistics
from core.results.turning_point import TurningPoint
from tg_bot.store.formats import MIGRATIONS, ONLY_ADDED_TO, Kind

LOBBY_ID_BYTES = 9  # a button has room for its 12 letters
LOGS_KEPT = 5
LOG_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True, slots=True)
class LastPlayed:
    """So that the operator's figures count a person or a group once."""

    day: int
    came_back: bool = False  # it was not their first


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str = ""
    username: str | None = None
    telegram_language: str = "en"
    chosen_language: str | None = None
    reachable_since: float | None = None  # None until they open the private chat, or if blocked
    introduced: bool = False
    has_played: bool = False
    solo_lobby: str | None = None
    friends_lobby: str | None = None
    earlier_lobbies: tuple[str, ...] = ()  # that were their `friends_lobby`, the oldest first
    app_only: bool = False  # they play in the Mini App, and have not let the bot write
    last_played: LastPlayed | None = None

    @property
    def language(self) -> str:
        return self.chosen_language or self.telegram_language

    @property
    def reachable(self) -> bool:
        return self.reachable_since is not None

    @property
    def can_play(self) -> bool:
        """Someone who has blocked the bot cannot."""
        return self.reachable or self.app_only

    @property
    def player(self) -> Player:
        novice, has_chat = not self.has_played, not self.app_only
        return Player(self.id, self.name, self.username, self.language, novice, has_chat=has_chat)


@dataclass(frozen=True, slots=True)
class Preferences:
    text_only: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """It stays small: what would not fit is in its overflow. `store.large_groups` reads both."""

    id: int
    language: str = "en"
    lobbies: dict[int, str] = field(default_factory=dict)  # by topic, 0 outside any
    standings: dict[int, Standing] = field(default_factory=dict)
    subscribers: tuple[int, ...] = field(default=(), metadata={"alias": "bells"})  # for one lobby
    greeted_at: float = 0
    moved_to: int | None = None
    # The chat's id at the time that it needed keys of its own.
    overflow: int | None = field(default=None, metadata={"alias": "annex"})
    calls: int = field(default=0, metadata={"alias": "rings"})  # to the overflow's subscribers
    group_settings: GroupSettings = field(default=GroupSettings(), metadata={"alias": "customs"})
    # Or once had. They are called every time, and are always in the overflow.
    has_standing: bool = field(default=False, metadata={"alias": "has_standing_bells"})
    called_at: tuple[float, ...] = field(default=(), metadata={"alias": "rung_at"})  # those, lately
    last_played: LastPlayed | None = None


@dataclass(frozen=True, slots=True)
class Home:
    """Whom to tell if a lobby's own record cannot be read."""

    chats: tuple[int, ...]
    topic: int | None
    language: str
    parent: str | None = None


@dataclass(frozen=True, slots=True)
class Log:
    """A lobby as it was when a game ended."""

    lobby: Lobby
    earned: tuple[tuple[int, Achievement], ...] = ()  # by seat
    ratings: tuple[RatingChange, ...] = ()
    verdict: Verdict | None = None  # on a first try at a day's deal
    turning_point: TurningPoint | None = None  # of a game alone


def _is_whole(match: Match | None) -> bool:
    if match is None:
        return True
    game = match.game
    piles = [*game.hands, game.deck, game.discard, game.face_down]
    piles += [table.items + table.zombies for table in game.tables if table is not None]
    return (
        len(match.seats) == len(game.hands) == len(game.tables)
        and 0 <= game.turn < len(match.seats)
        and sum(map(len, piles)) == len(DECK)
    )


LOBBY = Kind("lobby", Lobby, is_sound=lambda lobby: _is_whole(lobby.match), migrations=MIGRATIONS)
PERSON = Kind("person", Person, migrations=ONLY_ADDED_TO)
GROUP = Kind("group", Group, migrations=ONLY_ADDED_TO)
HOME = Kind("home", Home)
PROGRESS = Kind("progress", Progress, migrations=ONLY_ADDED_TO)  # by person
PREFERENCES = Kind("preferences", Preferences)  # only of those who have chosen
STATISTICS = Kind("statistics", Statistics)
LOG = Kind(
    "log",
    Log,
    seconds=LOG_SECONDS,
    is_sound=lambda log: _is_whole(log.lobby.match),
    migrations=MIGRATIONS,
)


def log_id(lobby: str, game: int) -> str:
    return f"{lobby}:{game}"
