"""A signed-in page, as its room knows it."""

from dataclasses import dataclass

from tg_bot.locales import Language
from tg_bot.mini_app.line import Line
from tg_bot.mini_app.sign_in import Identity


@dataclass(eq=False, slots=True)
class Viewer:
    line: Line
    identity: Identity
    t: Language
    is_visible: bool
    is_onlooker: bool = False
    is_new: bool = True  # it has had no state from this room

    @property
    def person(self) -> int:
        return self.identity.id
