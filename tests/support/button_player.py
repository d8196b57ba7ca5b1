"""Playing by the buttons that chats show, for the tests' driver, chaos and the benchmark."""

from collections.abc import Awaitable, Callable
from random import Random

from tg_bot.playground import StandIn
from tg_bot.playground.chats import Button, Chat, Message, Person, Tap

CHOICES = ("🎒", "🧟", "🎯")


def buttons(message: Message, *signs: str) -> list[Button]:
    return [button for button in message.buttons if button.text.startswith(signs)]


def having(chat: Chat, *signs: str, topic: int | None = None) -> Message | None:
    """The newest message that has such a button, or None."""
    fitting = (m for m in reversed(chat.messages) if topic in (None, m.topic))
    return next((message for message in fitting if buttons(message, *signs)), None)


def needs_a_target(button: Button) -> bool:
    return button.text.endswith("…")


class ButtonPlayer:
    """Picks buttons and taps them. A subclass says when, and what it waits for."""

    def __init__(self, tg: StandIn, random: Random) -> None:
        self.tg, self.random = tg, random

    def pick(self, message: Message, prefer: str = "") -> Button:
        """Any card or target, and if it can, one with `prefer` in its label."""
        offered = buttons(message, *CHOICES)
        return self.random.choice([b for b in offered if prefer in b.text] or offered)

    async def play_card(
        self,
        person: Person,
        message: Message,
        tap: Callable[[Person, Message, Button], Awaitable[object]],
        prefer: str = "",
    ) -> None:
        """After a card that needs a target, `tap` must wait for the bot's reply."""
        await tap(person, message, button := self.pick(message, prefer))
        if needs_a_target(button) and buttons(message, *CHOICES):
            await tap(person, message, self.pick(message, prefer))

    def send_tap(self, person: Person, message: Message, button: Button | str) -> Tap:
        return self.tg.tap(person, message, button)

    def tap_if_shown(self, person: Person, message: Message | None, sign: str) -> Tap | None:
        if message and (fitting := buttons(message, sign)):
            return self.send_tap(person, message, fitting[0])
        return None
