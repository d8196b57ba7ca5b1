"""Why a lobby says no. It stays as it was."""

from enum import Enum, auto


class Why(Enum):
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    FULL = auto()
    TOO_FEW = auto()
    TOO_MANY_FOR_DUEL = auto()
    NOT_HOST = auto()
    GAME_RUNNING = auto()
    NO_GAME = auto()
    NOT_PLAYING = auto()
    NOT_YOUR_TURN = auto()
    OUT_OF_DATE = auto()
    ILLEGAL_MOVE = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    ON_AUTOPILOT = auto()
    NOT_AWAY = auto()
    NOT_LATE = auto()
    NO_HELICOPTER = auto()
    ALREADY_VOTED = auto()
    NO_LOBBY = auto()
    NOT_A_MEMBER = auto()
    NOT_A_PERSON = auto()
    TOO_MANY_GAMES = auto()
    NOT_YOUR_BUTTON = auto()
    UNKNOWN_BUTTON = auto()
    KEPT_OUT = auto()
    NOT_YOURSELF = auto()
    TOO_MANY_KEPT_OUT = auto()
    STILL_JOINING = auto()
    EVERYONE_AWAY = auto()
    TOO_FEW_WITHOUT_YOU = auto()
    NO_SKIPPING = auto()
    NO_PRIVATE_CHAT = auto()
    LINE_IS_FULL = auto()
    IN_LINE = auto()
    NOT_IN_LINE = auto()
    TOO_FEW_IN_LINE = auto()
    ALREADY_PLAYING = auto()
    IN_THE_FINAL = auto()
    TOO_MANY_AT_ONCE = auto()
    DUELS_NEVER_SPLIT = auto()
    CUP_RUNNING = auto()
    NOT_ADMIN = auto()
    ADMINS_START = auto()
    HOSTS_PAUSE = auto()
    NO_MORE_TIME = auto()
    ALREADY_IN_LINE = auto()


class Refused(Exception):
    def __init__(self, why: Why) -> None:
        super().__init__(why.name)
        self.why = why
