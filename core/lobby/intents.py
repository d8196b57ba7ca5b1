"""Everything that a person can ask of a lobby, as values. `core.lobby.acting` carries them out."""

from dataclasses import dataclass

from core.cards import Card
from core.challenges.terms import Challenge, Terms
from core.computers import Level
from core.game import Move
from core.lobby.state import GroupSettings, Settings


@dataclass(frozen=True, slots=True)
class Open:
    """Begin to gather players."""


@dataclass(frozen=True, slots=True)
class Join:
    """Take a seat in the next game or a place in line, and take back one's seat in this game."""


@dataclass(frozen=True, slots=True)
class BeginJoining:
    """Be shown as joining, while there is no way yet to be sent one's cards."""


@dataclass(frozen=True, slots=True)
class Leave:
    pass


@dataclass(frozen=True, slots=True)
class AddComputer:
    pass


@dataclass(frozen=True, slots=True)
class Start:
    seed: int
    anyway: bool = False  # without those who are still joining


@dataclass(frozen=True, slots=True)
class StartWithTwo:
    """A duel, for this game alone, or else a game with a computer as the third."""

    seed: int
    as_duel: bool


@dataclass(frozen=True, slots=True)
class Rematch:
    """Open the lobby again. Alone there is nobody to wait for, so it deals."""

    seed: int
    wants_a_seat: bool = True
    after_side_game: bool = False  # the lobby's own game may then be running still


@dataclass(frozen=True, slots=True)
class TakeOn:
    """Be dealt into a challenge."""

    challenge: Challenge
    terms: Terms
    seed: int


@dataclass(frozen=True, slots=True)
class DealEveryone:
    deals: int  # `Lobby.deals` as the actor saw it
    seed: int
    as_cup: bool = False
    anyway: bool = False


@dataclass(frozen=True, slots=True)
class StartAnother:
    """For those who wait during a game."""

    deals: int


@dataclass(frozen=True, slots=True)
class SayReady:
    pass


@dataclass(frozen=True, slots=True)
class AskForTime:
    """Before the lobby starts by itself."""


@dataclass(frozen=True, slots=True)
class SetGroupSettings:
    group_settings: GroupSettings


@dataclass(frozen=True, slots=True)
class TakeCrown:
    """Take the place of a host who is away."""


@dataclass(frozen=True, slots=True)
class Manage:
    """Turn to the settings. It changes nothing."""


@dataclass(frozen=True, slots=True)
class Configure:
    settings: Settings


@dataclass(frozen=True, slots=True)
class SetLevel:
    computer: int
    level: Level


@dataclass(frozen=True, slots=True)
class Remove:
    player: int
    for_good: bool = False


@dataclass(frozen=True, slots=True)
class LetBack:
    player: int


@dataclass(frozen=True, slots=True)
class Choose:
    """Pick up a card to aim it, or with None put it back."""

    turn_number: int
    card: Card | None


@dataclass(frozen=True, slots=True)
class Play:
    turn_number: int
    move: Move


@dataclass(frozen=True, slots=True)
class Look:
    """At what is no secret. It changes nothing."""


@dataclass(frozen=True, slots=True)
class LookAtHand:
    """It changes nothing."""


@dataclass(frozen=True, slots=True)
class PauseGame:
    pass


@dataclass(frozen=True, slots=True)
class Resume:
    pass


@dataclass(frozen=True, slots=True)
class ComeBack:
    pass


@dataclass(frozen=True, slots=True)
class SkipLatePlayer:
    turn_number: int


@dataclass(frozen=True, slots=True)
class SkipToResult:
    """Alone and turned, have the rest played out. Whoever moves for computers does that."""


@dataclass(frozen=True, slots=True)
class VoteForHelicopter:
    pass


@dataclass(frozen=True, slots=True)
class VoteToEnd:
    pass


@dataclass(frozen=True, slots=True)
class EndOrVote:
    """`End` for whoever may, and `VoteToEnd` for anyone else."""


@dataclass(frozen=True, slots=True)
class PlayOn:
    """Call off the vote to end."""


@dataclass(frozen=True, slots=True)
class End:
    pass


Managing = TakeCrown | Manage | Configure | SetGroupSettings | SetLevel | Remove | LetBack | End
Starting = Start | StartWithTwo | Rematch
Gathering = Open | Join | BeginJoining | Leave | AddComputer | SayReady | AskForTime | Starting
Splitting = DealEveryone | StartAnother
Voting = VoteForHelicopter | VoteToEnd | EndOrVote | PlayOn
Looking = Look | LookAtHand
Playing = Choose | Play | Looking | PauseGame | Resume | ComeBack | SkipLatePlayer | SkipToResult
Intent = Managing | Gathering | Splitting | Voting | Playing | TakeOn
