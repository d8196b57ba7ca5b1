"""A lobby and its running game, as immutable values."""

from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum, StrEnum

from core.cards import Card
from core.challenges.terms import Challenge
from core.game import PRINTED_RULES, Game, HouseRules
from core.lobby.night import Cup, GameName, Round, SideGame
from core.lobby.players import Player, find
from core.lobby.refusals import Refused, Why

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SUPERGROUP_IDS = -(10**12)  # they count down from here


@dataclass(frozen=True, slots=True)
class Moment:
    clock: float  # seconds on the deadline clock, which stands still while the bot is down
    wall: float  # Unix time


class Presence(StrEnum):
    """Every seat but one that is `HERE` is on autopilot."""

    HERE = "here"
    AWAY = "away"
    UNREACHABLE = "unreachable"
    LEFT = "left"
    REMOVED = "removed"

    @property
    def is_gone(self) -> bool:
        return self in _GONE


_GONE = frozenset({Presence.LEFT, Presence.REMOVED})


@dataclass(frozen=True, slots=True)
class Seat:
    player: Player
    presence: Presence = Presence.HERE
    missed: int = 0  # turns in a row

    @property
    def is_played(self) -> bool:
        """By a person, even if autopilot has it for now."""
        return self.player.is_person and not self.presence.is_gone

    @property
    def is_attended(self) -> bool:
        return self.player.is_person and self.presence is Presence.HERE

    @property
    def is_on_autopilot(self) -> bool:
        return self.presence is not Presence.HERE


class Stage(IntEnum):
    """How late the player on turn is."""

    ON_TIME = 0
    REMINDED = 1
    MENTIONED = 2


@dataclass(frozen=True, slots=True)
class Turn:
    """How the awaited turn keeps time."""

    began: float
    shown: float | None = None  # when its message reached the player: their time runs from here
    not_before: float = 0  # no deadline falls earlier than this
    stage: Stage = Stage.ON_TIME
    chosen: Card | None = None  # the card that waits for a target; a secret
    spent: float = 0  # of its time before `began`, on a page that the player has since left

    @property
    def runs_from(self) -> float:
        """Until its message is known to have arrived, the earliest that this can be."""
        return (self.began if self.shown is None else self.shown) - self.spent


@dataclass(frozen=True, slots=True)
class Pause:
    by: int | None  # a seat, or None when everyone is away or whoever paused is not playing
    by_admin: bool = False
    by_host: bool = False

    @property
    def is_for_want_of_players(self) -> bool:
        return self.by is None and not (self.by_admin or self.by_host)


@dataclass(frozen=True, slots=True)
class VoteStart:
    clock: float
    turn_number: int


class Ending(StrEnum):
    WON = "won"
    STOPPED = "stopped"
    DESERTED = "deserted"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Match:
    """A game together with who plays it, and how they keep time."""

    game: Game
    seats: tuple[Seat, ...]
    turn: Turn
    pause: Pause | None = None
    helicopter_votes: tuple[int, ...] = ()
    end_votes: tuple[int, ...] = ()
    ending: Ending | None = None
    end_vote_began: VoteStart | None = None
    played_for: tuple[int, ...] = ()  # the numbers of the turns that a person did not take

    @property
    def turn_number(self) -> int:
        return self.game.turns_taken

    @property
    def people(self) -> tuple[Player, ...]:
        """Those who are playing, even if autopilot has their seat for now."""
        return tuple(seat.player for seat in self.seats if seat.is_played)

    @property
    def on_turn(self) -> Seat:
        return self.seats[self.game.turn]

    @property
    def majority(self) -> int:
        return sum(seat.is_attended for seat in self.seats) // 2 + 1

    @property
    def winning_person(self) -> Player | None:
        """Autopilot's win counts for nobody."""
        seat = self.game.outcome and self.seats[self.game.outcome.winner]
        return seat.player if seat and seat.is_attended else None

    def seat_of(self, player: int | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player.id == player:
                return number
        return None

    def is_played_by(self, player: int) -> bool:
        return (seat := self.seat_of(player)) is not None and self.seats[seat].is_played

    def is_attended_by(self, player: int | None) -> bool:
        return (seat := self.seat_of(player)) is not None and self.seats[seat].is_attended

    def count(self, votes: tuple[int, ...]) -> int:
        return sum(self.seats[seat].is_attended for seat in votes)


@dataclass(frozen=True, slots=True)
class Settings:
    turn_seconds: float | None = 90  # None is no limit
    rules: HouseRules = PRINTED_RULES
    pictures: bool = True
    language: str = "en"
    language_chosen: bool = False  # until then it follows whoever opens it for its first game
    countdown: float | None = None  # seconds from opening until it starts by itself


@dataclass(frozen=True, slots=True)
class GroupSettings:
    """A group's own settings. Each of its lobbies has a copy."""

    defaults: Settings | None = None  # with None, a lobby keeps what it had last time
    admins_start: bool = False
    hosts_pause: bool = False  # and admins
    tidy_replies: bool = False


@dataclass(frozen=True, slots=True)
class SelfStart:
    since: Moment
    seconds: float

    @property
    def due_at(self) -> float:
        return self.since.clock + self.seconds


@dataclass(frozen=True, slots=True)
class Holdovers:
    """Of those who have their place from the last game."""

    unready: tuple[int, ...] = ()  # have not said that they are ready
    silent: tuple[int, ...] = ()  # have done nothing at all


@dataclass(frozen=True, slots=True)
class Place:
    """The group, or forum topic, that a lobby belongs to."""

    chat: int
    topic: int | None = None
    title: str = ""
    former_chat: int | None = None  # before the group became a supergroup
    thread: int | None = None  # the channel's post among whose comments it is shown

    @property
    def is_supergroup(self) -> bool:
        return self.chat < SUPERGROUP_IDS


@dataclass(frozen=True, slots=True)
class InlineMessage:
    """One that shows a lobby in a chat which the bot need not be in."""

    id: str
    chat: int  # not the chat's id, which is kept from us, but the same for all its messages


@dataclass(frozen=True, slots=True)
class Newcomer:
    """Someone who asked to join and has yet to open their private chat."""

    player: Player
    until: float


@dataclass(frozen=True, slots=True)
class LobbyFacts:
    """All of a lobby but its game. A `Lobby` adds that, and a `LobbyView` only what is open."""

    id: str  # cannot be guessed, so it is also the invitation
    place: Place | None  # None when it lives in its players' private chats
    settings: Settings
    touched: Moment
    solo: bool = False  # one person against computers
    is_open: bool = False  # gathering players
    host: int | None = None
    host_seen: float = 0
    players: tuple[Player, ...] = ()  # who is dealt into the next game
    newcomers: tuple[Newcomer, ...] = ()
    wins: dict[int, int] = field(default_factory=dict)
    games: int = 0  # how many have begun, so also the number of the running one
    last_starter: int | None = None
    has_waited: bool = False
    cut_off: bool = False  # the group cannot be written to
    _: KW_ONLY
    opener: Player | None = None  # the host, for as long as they have not taken a seat
    host_is_silent: bool = False  # for so long that they count as away
    removed: tuple[int, ...] = ()  # by this host, and so never to take their place
    barred: tuple[Player, ...] = ()  # kept out until the settings let them back
    line: tuple[Player, ...] = ()  # people beyond the seats
    holdovers: Holdovers | None = None
    group_settings: GroupSettings = field(default=GroupSettings(), metadata={"alias": "customs"})
    self_start: SelfStart | None = None
    name: GameName | None = None  # of its game, once that has had another beside it
    side_games: tuple[SideGame, ...] = ()
    deals: int = 0  # how often it has dealt those
    cup: Cup | None = None
    challenge: Challenge | None = None  # of its latest game, in a solo lobby kept for those
    is_public: bool = False  # strangers play one game in it, under aliases
    inline_messages: tuple[InlineMessage, ...] = ()
    # Of a side game:
    parent: str | None = None
    has_company: bool = False
    is_in_cup: bool = False

    @property
    def people(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.is_person)

    @property
    def queue(self) -> tuple[Player, ...]:
        """Everyone who is to play, the seated first."""
        return self.people + self.line

    @property
    def playing_beside(self) -> tuple[int, ...]:
        """The people of its side games, whom it knows only by their ids."""
        return tuple(id for game in self.side_games for id in game.people)

    @property
    def is_one_of_several(self) -> bool:
        """Whether its game shares the chat with others."""
        return self.has_company or bool(self.side_games)

    @property
    def is_playing_for_a_cup(self) -> bool:
        return self.cup is not None and self.cup.round is not Round.OVER

    @property
    def contenders(self) -> tuple[Player, ...]:
        """Those who can still win its cup."""
        if not (cup := self.cup):
            return ()
        games = {heat.name for heat in cup.heats if not heat.is_over} | {GameName.FINAL}
        playing = {id for game in self.side_games if game.name in games for id in game.people}
        entrants = (entrant.player for entrant in cup.entrants)
        return tuple(one for one in entrants if one.id in playing or find(cup.held_back, one.id))

    @property
    def is_by_invitation(self) -> bool:
        """Whoever knows its id may join it."""
        return not (self.place or self.solo or self.is_public or self.parent)

    @property
    def missing(self) -> int:
        return max(0, self.settings.rules.min_players - len(self.players))

    @property
    def has_dealt(self) -> bool:
        return bool(self.games or self.deals)

    @property
    def is_a_pair(self) -> bool:
        """Two people, who are one short of a game."""
        return self.missing == 1 and len(self.people) == 2

    def player(self, player_id: int) -> Player | None:
        return find(self.players, player_id)

    def queued(self, player_id: int) -> Player | None:
        return find(self.queue, player_id)

    def side_game_of(self, player_id: int) -> SideGame | None:
        return next((game for game in self.side_games if player_id in game.people), None)

    def is_unready(self, player_id: int) -> bool:
        return self.holdovers is not None and player_id in self.holdovers.unready

    def is_silent(self, player_id: int) -> bool:
        return self.holdovers is not None and player_id in self.holdovers.silent

    def newcomer(self, player_id: int) -> Player | None:
        return find((newcomer.player for newcomer in self.newcomers), player_id)

    def kept_out(self, player_id: int) -> Player | None:
        return find(self.barred, player_id)


@dataclass(frozen=True, slots=True)
class Lobby(LobbyFacts):
    match: Match | None = None

    @property
    def running(self) -> Match:
        if self.match is None:
            raise Refused(Why.NO_GAME)
        return self.match

    @property
    def under_way(self) -> Match | None:
        """Its game, unless that has just ended."""
        return self.match if self.match and not self.match.ending else None

    @property
    def awaited(self) -> int | None:
        """The person whose turn it is, even during a pause."""
        seat = match.on_turn if (match := self.under_way) else None
        return seat.player.id if seat and seat.is_attended else None

    @property
    def is_in_use(self) -> bool:
        return self.is_open or self.match is not None

    @property
    def is_vacant(self) -> bool:
        return not (self.is_in_use or self.people or self.side_games)

    @property
    def games_running(self) -> int:
        return len(self.side_games) + bool(self.match)

    @property
    def free(self) -> tuple[Player, ...]:
        """Those of the queue who are not playing."""
        playing = {person.id for person in self.match.people} if self.match else ()
        return tuple(person for person in self.queue if person.id not in playing)

    @property
    def waiting(self) -> tuple[Player, ...]:
        """The line as people see it. During a game, that has the seats of the next one in it."""
        return self.free if self.match and (self.line or self.side_games) else self.line

    @property
    def members(self) -> tuple[Player, ...]:
        """Whoever has a seat in this game or the next, or waits in line or for a final."""
        playing = self.match.people if self.match else ()
        held_back = self.cup.held_back if self.cup else ()
        everyone = self.players + playing + self.line + held_back
        return tuple({player.id: player for player in everyone}.values())

    @property
    def crowned(self) -> Player | None:
        """The host."""
        return None if self.host is None else self.member(self.host) or self.opener

    @property
    def score(self) -> dict[int, int]:
        """The wins, with that of a game which has just ended. Autopilot's counts for nobody."""
        if self.challenge or self.is_public:  # the rivals change from game to game
            return {}
        outcome = self.match and self.match.game.outcome
        if not outcome or (winner := self.running.seats[outcome.winner]).is_on_autopilot:
            return self.wins
        return self.wins | {winner.player.id: self.wins.get(winner.player.id, 0) + 1}

    @property
    def champion(self) -> Player | None:
        """Of the cup whose final has just ended here."""
        return self.match.winning_person if self.match and self.name is GameName.FINAL else None

    def member(self, player_id: int) -> Player | None:
        return self.player(player_id) or find(self.members, player_id)

    def is_in_a_game(self, player_id: int) -> bool:
        """In its own, or in one beside it."""
        is_here = self.match is not None and self.match.is_played_by(player_id)
        return is_here or self.side_game_of(player_id) is not None

    def takes_part(self, player_id: int) -> bool:
        is_here = self.member(player_id) or self.newcomer(player_id)
        return bool(is_here or self.side_game_of(player_id))
