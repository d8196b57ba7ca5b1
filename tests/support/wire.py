"""The names that buttons and pages send. Buttons live on in chats, so none may change."""

from dataclasses import replace
from enum import StrEnum

from tg_bot.actions import buttons


class Action(StrEnum):
    NEW_GAME = "new"
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "robot"
    START = "start"
    START_ANYWAY = "start!"
    REMATCH = "again"
    DEAL_AGAIN = "again!"
    SET_UP_AGAIN = "again?"
    BELL = "bell"
    BELL_OFF = "nobell"
    STANDING_BELL = "bell!"
    SPLIT = "split"
    SPLIT_ANYWAY = "split!"
    START_ANOTHER = "another"
    READY = "ready"
    MORE_TIME = "later"
    TAKE_CROWN = "crown"

    SETTINGS = "setup"
    SETTINGS_BACK = "setup!"
    SETTINGS_DONE = "done"
    PACE = "pace"
    HOUSE_RULE = "rule"
    BOARD_STYLE = "style"
    LOBBY_LANGUAGES = "tongue?"
    LOBBY_LANGUAGE = "tongue"
    LEVEL = "level"
    ASK_TO_REMOVE = "remove?"
    REMOVE = "remove"
    KEEP_OUT = "bar"
    LET_BACK = "unbar"
    COUNTDOWN = "timer"
    GROUP_SETTINGS = "group"
    CUSTOM = "custom"

    CARD = "card"
    BACK = "back"
    MOVE = "move"
    BOARD = "board"
    HAND = "hand"
    PAUSE = "pause"
    RESUME = "resume"
    COME_BACK = "here"
    SKIP = "skip"
    SKIP_TO_RESULT = "result"
    HELICOPTER = "heli"
    ASK_TO_END = "end?"
    END = "end"
    NEVER_MIND = "no"
    LOG = "log"

    SOLO = "solo"
    FRIENDS = "friends"
    NEW_FRIENDS = "friends!"
    RULES = "rules"
    LANGUAGE = "lang"
    TURN_STYLE = "turns"
    FORGET = "forget"
    KEEP_ME = "keep"

    # Where these are about a day or a step, it stands in place of the game's number.
    DAILY = "daily"
    PLAY_DAILY = "daily!"
    PAR_LINE = "par"
    REMIND = "remind"
    LADDER = "ladder"
    CLIMB = "ladder!"


class Deed(StrEnum):
    """What a page can ask for besides a move."""

    PAUSE = "pause"
    RESUME = "resume"
    COME_BACK = "come_back"
    HELICOPTER = "helicopter"
    END = "end"
    PLAY_ON = "play_on"
    SKIP = "skip"
    SKIP_TO_RESULT = "skip_to_result"
    REMATCH = "rematch"
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "add_computer"
    START = "start"
    START_ANYWAY = "start_anyway"
    START_ANOTHER = "start_another"
    SPLIT = "split"
    SPLIT_ANYWAY = "split_anyway"
    CUP = "cup"
    CUP_ANYWAY = "cup_anyway"
    READY = "ready"
    MORE_TIME = "more_time"
    TAKE_CROWN = "take_crown"


def read_press(data):
    """None unless it is one of these."""
    press = buttons.read_press(data)
    if press and press.action in set(Action):
        return replace(press, action=Action(press.action))
    return None
