"""What the ending of a game alone says of its challenge, and what it offers next."""

from core.challenges.results import Verdict, score_of
from core.challenges.terms import Climb, Daily
from core.lobby import MatchView
from tg_bot.features.daily import panels
from tg_bot.features.ladder import panels as ladder
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.layout import Line, Row


def outcome_lines(match: MatchView, verdict: Verdict | None, t: Language) -> list[Line]:
    match match.lobby.challenge:
        case Daily() as deal:
            return panels.ending_lines(deal, score_of(match.game), verdict, t)
        case Climb(step):
            return ladder.ending_lines(step, score_of(match.game).won, t)
    return []


def onward_rows(match: MatchView, verdict: Verdict | None, bot: str, t: Language) -> list[Row]:
    match match.lobby.challenge:
        case Daily() as deal:
            return [panels.ending_row(deal, verdict, bot, t), controls.challenges(t)]
        case Climb(step):
            return [ladder.ending_row(step, score_of(match.game).won, t), controls.challenges(t)]
    return [controls.challenges(t)] if match.lobby.solo else []
