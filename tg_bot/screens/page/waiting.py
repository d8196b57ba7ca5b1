"""What a page says to those who wait: for a seat, for a start, or for the final."""

from core.lobby import Why
from core.lobby.players import find
from tg_bot.locales import Language
from tg_bot.screens import line
from tg_bot.screens.answers import refusal
from tg_bot.screens.house_rules import helicopter_advice
from tg_bot.screens.layout import plain, spaced
from tg_bot.screens.lobby import readiness
from tg_bot.screens.names import short_names_of
from tg_bot.screens.page.frames import Queue
from tg_bot.screens.page.player_view import PlayerView


def lobby_status(view: PlayerView, t: Language) -> str:
    """While it has no game of its own to show."""
    beside = len(view.lobby.side_games)
    if view.lobby.is_open:
        return readiness(view.lobby, t)
    if beside > 1:
        return t.plural("{n} game side by side.", "{n} games side by side.", beside)
    return refusal(Why.GAME_RUNNING if beside else Why.NO_GAME, t)


def own_place(view: PlayerView, t: Language) -> str | None:
    in_line = "🧍 " + t("You are in line.") if view.is_in_line else None
    return " ".join(filter(None, (_in_the_cup(view, t), in_line))) or None


def advice_between_games(view: PlayerView, t: Language) -> str | None:
    lobby = view.lobby
    if view.awaits_the_final:
        return own_place(view, t)
    if not view.is_gathering:
        gathering = "🔁 " + t("Another game is gathering") if lobby.is_open else None
        return " ".join(filter(None, (_in_the_cup(view, t), gathering))) or None
    if view.reader is None and lobby.place:
        return t("To play, tap ✋ in the group.")
    is_for_admins = refusal(Why.ADMINS_START, t) if lobby.group_settings.admins_start else None
    lines = (own_place(view, t), is_for_admins, helicopter_advice(lobby, t))
    return " ".join(filter(None, lines)) or None


def queue(view: PlayerView, t: Language) -> Queue | None:
    lobby = view.lobby
    if not (lobby.waiting and (view.is_gathering or view.running)):
        return None
    ids = [person.id for person in lobby.waiting]
    names = zip(ids, short_names_of(lobby.waiting, t), strict=True)
    return Queue(
        heading="🧍 " + t("In line: {n}", n=len(ids)),
        names=[plain(spaced(name, line.ready_mark(lobby, id))) for id, name in names],
        own=ids.index(view.reader) if view.reader in ids else None,
        prospects=[plain(one) for one in line.prospects(lobby, t) if one],
    )


def _in_the_cup(view: PlayerView, t: Language) -> str | None:
    """For someone whose heat is over."""
    cup, reader = view.lobby.cup, view.reader
    if not (cup and reader):
        return None
    if view.awaits_the_final:
        is_sure = cup.has_won_a_heat(reader)
        return "🏆 " + refusal(Why.IN_THE_FINAL if is_sure else Why.IN_THE_FINAL_SO_FAR, t)
    heats = (heat for heat in cup.heats if heat.is_over)
    stayed = (one.player for heat in heats for one in heat.entrants if not one.is_gone)
    is_out = find(stayed, reader) and not find(cup.finalists, reader)
    return "🏆 " + t("Others did better, so you are not in the final.") if is_out else None
