"""All that one reader's page is made from."""

from typing import NamedTuple

from core import View
from core.lobby import LobbyView, MatchView, Player, Presence
from core.lobby.night import GameName
from core.lobby.players import find
from tg_bot.content import Links
from tg_bot.screens.ending import Aftermath


class PlayerView(NamedTuple):
    """Like the views in it, it has no place for another hand, the deck or the seed."""

    code: str
    lobby: LobbyView  # after a side game, the parent, but not for a spectator
    match: MatchView | None  # the running game, or else the last
    aftermath: Aftermath | None
    reader: int | None  # None for a spectator
    in_app: frozenset[int]
    now: float  # Unix time
    watch_link: str
    links: Links
    is_latest: bool = True
    is_aside: bool = False
    others: tuple[tuple[GameName, str], ...] = ()  # the games that run beside it, with their codes
    starts_in: float | None = None  # seconds
    at_turning_point: View | None = None  # the game as the reader saw it then

    @property
    def is_gathering(self) -> bool:
        return self.lobby.is_open and self.is_latest and not self.is_aside

    @property
    def running(self) -> MatchView | None:
        return self.match if self.match and not self.match.ending else None

    @property
    def presence(self) -> Presence | None:
        """Of the reader in the running game, if they were dealt in."""
        seats = self.running.seats if self.running else ()
        return next((seat.presence for seat in seats if seat.player.id == self.reader), None)

    @property
    def member(self) -> Player | None:
        """The reader, if they have a place."""
        return find(self.lobby.members, self.reader) if self.reader else None

    @property
    def is_in_line(self) -> bool:
        return self.reader is not None and find(self.lobby.waiting, self.reader) is not None

    @property
    def awaits_the_final(self) -> bool:
        cup = self.lobby.cup
        return bool(cup and self.reader and find(cup.held_back, self.reader))

    @property
    def is_on_turn(self) -> bool:
        match = self.running
        is_mine = match is not None and match.game.seat == match.game.turn and not match.pause
        return is_mine and self.presence is Presence.HERE
