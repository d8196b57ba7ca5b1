"""A row of the action table."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from core.lobby import Actor, Lobby, LobbyView, Refused, Why
from core.lobby.intents import Intent
from tg_bot.actions.buttons import Press
from tg_bot.content import Button, Style
from tg_bot.locales import Language


@dataclass(frozen=True, slots=True)
class Claim:
    """What a button or a page's message says, and the lobby that it names."""

    lobby: Lobby
    turn: int = 0
    choice: str = ""
    new_seed: Callable[[], int] = int  # for asking what is on offer, 0 will do


@dataclass(frozen=True, slots=True)
class Outcome:
    before: Lobby
    after: Lobby
    actor: Actor


@dataclass(frozen=True, slots=True, eq=False)
class Action:
    name: str  # in a button's data
    intent: Callable[[Claim], Intent]
    label: Callable[[LobbyView, Language], str] = lambda _, t: ""  # or else its screen words it
    _: KW_ONLY
    on_page: str = ""  # its name there, if a page has it
    choice: str = ""  # tells apart two rows of one name
    style: Style = None
    confirmation: Callable[[Outcome, Language], str | None] = lambda _, t: None
    anyway: "Action | None" = None  # stands in for it, after a question, while people are joining
    any_game: bool = False  # its button outlasts the game that it was made in
    counts_deals: bool = False  # it names `Lobby.deals` in place of a turn, so it deals once
    gathers: bool = False  # which a side game leaves to its parent

    def intent_of(self, claim: Claim) -> Intent:
        try:
            return self.intent(claim)
        except (KeyError, ValueError):  # a choice that no button has
            raise Refused(Why.UNKNOWN_BUTTON) from None

    def press(self, lobby: LobbyView, choice: object = "", turn: int = 0) -> Press:
        turn = lobby.deals if self.counts_deals else turn
        return Press(self.name, lobby.id, lobby.games, turn, self.choice or str(choice))

    def button(self, lobby: LobbyView, t: Language, choice: object = "", turn: int = 0) -> Button:
        return self.press(lobby, choice, turn).button(self.label(lobby, t), self.style)
