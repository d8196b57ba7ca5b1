"""A private chat has one card for today's deal and one for the ladder. A reminder replaces it."""

from core.challenges.progress import DailyView
from core.challenges.terms import Challenge, Daily
from core.lobby import Player
from tg_bot.chat.announce.destinations import anew, private
from tg_bot.content import AppAddress
from tg_bot.features.daily import panels
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.windows import DAILY_SLOT, LADDER_SLOT


def refreshed_card(player: Player, seen: DailyView, bot: str, app: AppAddress | None) -> Outgoing:
    t = private(player).t
    return Outgoing(player.id, DAILY_SLOT, Act.REFRESH, panels.card(seen, bot, t).in_chat(app, t))


def card_goes(person: int, challenge: Challenge) -> Outgoing:
    """When a game begins or ends, since what it says is then out of date."""
    slot = DAILY_SLOT if isinstance(challenge, Daily) else LADDER_SLOT
    return Outgoing(person, slot, Act.REMOVE, if_shown=True)


def reminder(player: Player, day: int, streak: int, is_last: bool) -> Outgoing:
    call = panels.reminder(day, streak, is_last, private(player).t)
    return anew(Outgoing(player.id, DAILY_SLOT, Act.SHOW, call))
