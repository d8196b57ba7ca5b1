"""How one person wants their private chat to look. Only those who have chosen have a record."""

from dataclasses import dataclass

from tg_bot.store.formats import Kind


@dataclass(frozen=True, slots=True)
class Preferences:
    text_only: bool = False


PREFERENCES = Kind("preferences", Preferences)
