"""What someone who plays by themselves would tap, going by the emoji that lead the buttons."""

from random import Random

from ..chats import Button, Message

_ITEM = "🎒"
_PLAYS = (_ITEM, "🧟", "🎯")
_WINS = "🏁"
_REMOVALS = ("❌", "🚫")


def join_button(message: Message) -> Button | None:
    """Of an open lobby. A board has a ✋ too, which is for the game after it."""
    is_lobby = _buttons(message, "▶") and not _buttons(message, "👀")
    return next(iter(_buttons(message, "✋")), None) if is_lobby else None


def ready_button(message: Message) -> Button | None:
    return next(iter(_buttons(message, "👍")), None)


def is_turn(message: Message) -> bool:
    return bool(_buttons(message, *_PLAYS))


def play_button(turn: Message, luck: Random) -> Button:
    """A win, or else an item. Players who hinder each other less finish sooner."""
    plays = _buttons(turn, *_PLAYS)
    wins = [button for button in plays if button.style == "success" or _WINS in button.text]
    return luck.choice(wins or _buttons(turn, _ITEM) or plays)


def tells_of_removal(message: Message) -> bool:
    return any(line.startswith(_REMOVALS) for line in message.text.splitlines())


def _buttons(message: Message, *signs: str) -> list[Button]:
    return [button for button in message.buttons if button.data and button.text.startswith(signs)]
