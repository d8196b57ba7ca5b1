"""Every action on a lobby but its settings. Buttons live on in chats, so no name here changes.

A page lists its controls in this order.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial

from core import Card, Move
from core.lobby import Actor, Lobby, LobbyView, Refused, Why, intents, rights
from core.lobby.intents import Intent
from core.lobby.players import find
from tg_bot.actions.buttons import Press
from tg_bot.content import Button, Style
from tg_bot.locales import Language
from tg_bot.store.windows import Pane

WITHOUT_A_SEAT = "open"  # a choice of `REMATCH`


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
    stand_ins: tuple["Action", ...] = ()  # where it needs a question first
    any_game: bool = False  # its button outlasts the game that it was made in
    counts_deals: bool = False  # it names `Lobby.deals` in place of a turn, so it deals once
    gathers: bool = False  # which a side game leaves to its parent
    opens: Pane | None = None  # and does nothing else. Its intent says who may
    names_a_player: bool = False  # by their id, in its choice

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


def _joined(outcome: Outcome, t: Language) -> str:
    before, after, person = outcome.before, outcome.after, outcome.actor.id
    if after.match and after.match.is_played_by(person):
        return t("Welcome back!")
    if before.is_unready(person):
        return t("Good, you're ready.")
    if find(after.waiting, person):
        return _in_line(t)
    return t("A game is on. You have a seat in the next one.") if after.match else t("You're in!")


def _reopened(outcome: Outcome, t: Language) -> str | None:
    before, after, person = outcome.before, outcome.after, outcome.actor.id
    if not after.place:
        return None  # the lobby comes to their own chat
    if not after.queued(person):
        return t("The lobby is open. Tap ✋ to take a seat.")
    if not (before.queued(person) or before.is_vacant):
        return _joined(outcome, t)
    return _in_line(t) if after.match else t("The lobby is open in the group.")


def _in_line(t: Language) -> str:
    return t("You're in line. The line gets the next game's seats first.")


def _deal_everyone(claim: Claim, as_cup: bool = False, anyway: bool = False) -> intents.Intent:
    return intents.DealEveryone(claim.turn, claim.new_seed(), as_cup, anyway)


def _start_somehow(claim: Claim) -> intents.Intent:
    if claim.lobby.line:
        return intents.DealEveryone(claim.lobby.deals, 0, anyway=True)
    return intents.StartWithTwo(0, True) if claim.lobby.is_a_pair else intents.Start(0, True)


def _rematch(claim: Claim) -> intents.Intent:
    seed = claim.new_seed() if claim.lobby.solo else 0
    return intents.Rematch(seed, claim.choice != WITHOUT_A_SEAT, claim.lobby.parent is not None)


def _move(claim: Claim) -> intents.Intent:
    card, _, target = claim.choice.partition(".")
    if not target.isdigit():
        raise ValueError(target)
    return intents.Play(claim.turn, Move(Card(card), int(target)))


# Gathering

JOIN = Action(
    "join",
    lambda _: intents.Join(),
    lambda _, t: "✋ " + t("Join"),
    on_page="join",
    style="primary",
    confirmation=_joined,
    any_game=True,
    gathers=True,
)
READY = Action(
    "ready",
    lambda _: intents.SayReady(),
    lambda _, t: "👍 " + t("I'm ready"),
    on_page="ready",
    style="success",
    confirmation=lambda _, t: t("Good, you're ready."),
    any_game=True,
    counts_deals=True,  # so no two rematches have the same button
)
START_ANYWAY = Action(
    "start!",
    lambda claim: intents.Start(claim.new_seed(), anyway=True),
    lambda _, t: "▶️ " + t("Start without them"),
    on_page="start_anyway",
)
DUEL = Action(
    "duel",
    lambda claim: intents.StartWithTwo(claim.new_seed(), as_duel=True),
    lambda _, t: "⚔️ " + t("Play a duel"),
    style="success",
)
START_WITH_COMPUTER = Action(
    "trio",
    lambda claim: intents.StartWithTwo(claim.new_seed(), as_duel=False),
    lambda _, t: "🤖 " + t("Play with a computer"),
)
ASK_HOW_TO_START = Action(
    "start?",
    DUEL.intent,
    lambda _, t: "▶️ " + t("Start"),
    on_page="ask_how_to_start",
    style="success",
    opens=Pane.START_QUESTION,
)
START = Action(
    "start",
    lambda claim: intents.Start(claim.new_seed()),
    ASK_HOW_TO_START.label,
    on_page="start",
    style="success",
    stand_ins=(START_ANYWAY, ASK_HOW_TO_START),
)
START_ANOTHER = Action(
    "another",
    lambda claim: intents.StartAnother(claim.turn),
    lambda _, t: "▶️ " + t("Start another game"),
    on_page="start_another",
    style="success",
    counts_deals=True,
)
SPLIT_ANYWAY = Action(
    "split!",
    partial(_deal_everyone, anyway=True),
    lambda lobby, t: "👥 " + t("Everyone plays") + ": " + " + ".join(map(str, lobby.split)),
    on_page="split_anyway",
    counts_deals=True,
)
SPLIT = replace(
    SPLIT_ANYWAY, name="split", intent=_deal_everyone, on_page="split", stand_ins=(SPLIT_ANYWAY,)
)
CUP_ANYWAY = Action(
    "split!",
    partial(_deal_everyone, as_cup=True, anyway=True),
    lambda _, t: "🏆 " + t("Play for a cup"),
    on_page="cup_anyway",
    choice="cup",
    counts_deals=True,
)
CUP = replace(
    CUP_ANYWAY,
    name="split",
    intent=partial(_deal_everyone, as_cup=True),
    on_page="cup",
    stand_ins=(CUP_ANYWAY,),
)
MORE_TIME = Action(
    "later",
    lambda _: intents.AskForTime(),
    lambda lobby, t: "⏱ " + (t("More time") if lobby.self_start else t("Count down again")),
    on_page="more_time",
    confirmation=lambda outcome, t: (
        t("The start is put off.")
        if outcome.before.self_start
        else t("The countdown begins again.")
    ),
)
ADD_COMPUTER = Action(
    "robot",
    lambda _: intents.AddComputer(),
    lambda _, t: "🤖 " + t("Add computer"),
    on_page="add_computer",
)

# During a game

CARD = Action("card", lambda claim: intents.Choose(claim.turn, Card(claim.choice)))
BACK = Action("back", lambda claim: intents.Choose(claim.turn, None), lambda _, t: "↩️ " + t("Back"))
MOVE = Action("move", _move)
HAND = Action("hand", lambda _: intents.LookAtHand(), lambda _, t: "👀 " + t("My hand"))
DISCARDS = Action("pile", lambda _: intents.Look(), lambda _, t: "🗃 " + t("Discard pile"))
COME_BACK = Action(
    "here",
    lambda _: intents.ComeBack(),
    lambda _, t: "🙋 " + t("I'm back"),
    on_page="come_back",
    style="success",
    confirmation=lambda _, t: t("Welcome back!"),
    any_game=True,
)
PAUSE = Action(
    "pause", lambda _: intents.PauseGame(), lambda _, t: "⏸ " + t("Pause"), on_page="pause"
)
RESUME = Action(
    "resume",
    lambda _: intents.Resume(),
    lambda _, t: "▶️ " + t("Resume"),
    on_page="resume",
    style="success",
    confirmation=lambda _, t: t("The game goes on."),
)
SKIP_TO_RESULT = Action(
    "result",
    lambda _: intents.SkipToResult(),
    lambda _, t: "⏩ " + t("To the result"),
    on_page="skip_to_result",
)
SKIP = Action(
    "skip",
    lambda claim: intents.SkipLatePlayer(claim.turn),
    lambda _, t: "⏭ " + t("Put on autopilot"),
    on_page="skip",
)
LEAVE = Action(
    "leave",
    lambda _: intents.Leave(),
    lambda _, t: "🚪 " + t("Leave"),
    on_page="leave",
    confirmation=lambda _, t: t("You have left."),
    any_game=True,
)
END = Action(
    "end",
    lambda _: intents.EndOrVote(),
    lambda _, t: "🏳 " + t("End the game"),
    on_page="end",
    style="danger",
    confirmation=lambda outcome, t: (
        None if rights.is_in_charge(outcome.before, outcome.actor) else t("Your vote is counted.")
    ),
)
PLAY_ON = Action(
    "no", lambda _: intents.PlayOn(), lambda _, t: "↩️ " + t("Play on"), on_page="play_on"
)
HELICOPTER = Action(
    "heli",
    lambda _: intents.VoteForHelicopter(),
    lambda _, t: "🚁 " + t("Call the helicopter"),
    on_page="helicopter",
    confirmation=lambda _, t: t("Your vote is counted."),
)

# After it

REMATCH = Action(
    "again",
    _rematch,
    lambda lobby, t: "🔁 " + (t("Play again") if lobby.solo else t("Rematch")),
    on_page="rematch",
    style="primary",
    confirmation=_reopened,
    any_game=True,
    gathers=True,
)
DEAL_AGAIN = replace(REMATCH, name="again!", on_page="")  # alone
TAKE_CROWN = Action(
    "crown",
    lambda _: intents.TakeCrown(),
    lambda _, t: "👑 " + t("Become the host"),
    on_page="take_crown",
    confirmation=lambda _, t: t("You are the host now."),
    any_game=True,
)

# These only open or close a question or a menu. Their intent says who may.

ASK_TO_END = Action("end?", PLAY_ON.intent, END.label)
WAIT = Action(
    "no",
    _start_somehow,
    lambda _, t: "⏳ " + t("Wait"),
    choice="wait",
)
LOBBY_MENU = Action(
    "more",
    lambda _: intents.Look(),
    lambda _, t: "⋯ " + t("More"),
    any_game=True,
    opens=Pane.LOBBY_MENU,
)
GAME_MENU = Action("menu", LOBBY_MENU.intent, LOBBY_MENU.label, opens=Pane.GAME_MENU)
CLOSE_MENU = Action("menu!", LOBBY_MENU.intent, lambda _, t: "↩️ " + t("Close"), any_game=True)

ACTIONS = [row for row in globals().values() if isinstance(row, Action)]
MOVES = (CARD, BACK, MOVE)
