"""Where a page puts what is on offer besides a move, and what it asks first."""

from collections.abc import Sequence

from core.lobby import MatchView, Presence
from tg_bot.actions import settings, table
from tg_bot.actions.offers import ON_PAGE
from tg_bot.actions.table import Action
from tg_bot.locales import Language
from tg_bot.screens.controls import helicopter
from tg_bot.screens.events import helicopter_line
from tg_bot.screens.names import name_of
from tg_bot.screens.notices import what_ending_means
from tg_bot.screens.page.frames import Control, Place
from tg_bot.screens.page.player_view import PlayerView

_STAND_INS = [row for action in table.ACTIONS for row in action.stand_ins]
_USUAL = [row for row in ON_PAGE.values() if row not in (*_STAND_INS, table.REMATCH)]


def candidates(view: PlayerView) -> Sequence[Action]:
    """What this page has a place for, if it is on offer."""
    if view.running:
        has_a_vote = view.running.end_poll.votes
        return _USUAL if has_a_vote else [row for row in _USUAL if row is not table.PLAY_ON]
    if view.awaits_the_final:
        return table.LEAVE, table.TAKE_CROWN
    return _USUAL if view.is_gathering else (table.REMATCH, table.TAKE_CROWN, settings.OPEN)


def control(action: Action, view: PlayerView, t: Language) -> Control:
    place, warning = _place_and_warning(action, view, t)
    call = action is table.HELICOPTER and view.running and helicopter(view.running, t)
    label = call.text if call else action.label(view.lobby, t)
    return Control(deed=action.on_page, label=label, place=place, warning=warning)


def question(view: PlayerView, t: Language) -> str | None:
    match = view.running
    if match and match.end_poll.votes:
        poll = match.end_poll
        return t("End this game with no winner?") + f" {poll.votes}/{poll.needed}"
    if match and _is_asked_for_helicopter(view, match):
        return t("Shall we call the helicopter?")
    return None


def _place_and_warning(action: Action, view: PlayerView, t: Language) -> tuple[Place, str | None]:
    match = view.running
    for_the_line: Place = "menu" if match and not view.is_in_line else "main"
    match action:
        case table.PAUSE | table.TAKE_CROWN:
            return "menu", None
        case table.LEAVE:
            warning = (
                t("Leave this game? Autopilot will play your seat.") if view.presence else None
            )
            return "main" if view.is_in_line else "menu", warning
        case settings.OPEN:
            return "main" if view.is_gathering and not view.lobby.waiting else "menu", None
        case table.START | table.START_ANYWAY if view.lobby.split:
            return "menu", None
        case table.START_ANOTHER:
            return "menu" if view.lobby.split else for_the_line, None
        case table.SPLIT:
            return for_the_line, None
        case table.CUP:
            return "menu", None
        case table.SPLIT_ANYWAY | table.CUP_ANYWAY:
            names = ", ".join(name_of(newcomer.player, t) for newcomer in view.lobby.newcomers)
            warning = t("Still joining: {names}. Start anyway?", names=names)
            return for_the_line if action is table.SPLIT_ANYWAY else "menu", warning
        case table.END if match and not match.end_poll.votes:
            lines = (t("End this game with no winner?"), *what_ending_means(match, t))
            return "menu", " ".join(line for line in lines if line)
        case table.HELICOPTER if match and (
            match.end_poll.votes or not _is_asked_for_helicopter(view, match)
        ):
            return "menu", helicopter_line(t)
        case table.END | table.PLAY_ON | table.HELICOPTER:
            return "question", None
    return "main", None


def _is_asked_for_helicopter(view: PlayerView, match: MatchView) -> bool:
    poll = match.helicopter_poll
    if not poll or poll.has_mine or view.presence is not Presence.HERE:
        return False
    return bool(poll.votes) or match.asks_for_helicopter
