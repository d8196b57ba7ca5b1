"""Finding a button's row, and asking `core` whether it is on offer."""

from collections.abc import Iterable
from dataclasses import replace

from core.lobby import Actor, Lobby, Moment, is_offered
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import Press, read_press
from tg_bot.actions.table import Action, Claim
from tg_bot.content import Button, Screen

ACTIONS = (*table.ACTIONS, *settings.ACTIONS)
ON_PAGE = {row.on_page: row for row in ACTIONS if row.on_page}
_BY_DATA = {(row.name, row.choice): row for row in ACTIONS}
_ALWAYS_OFFERED = (*table.MOVES, table.GAME_MENU)  # the moves are made from the legal ones


def action_of(press: Press) -> Action | None:
    return _BY_DATA.get((press.action, press.choice)) or _BY_DATA.get((press.action, ""))


def offered(
    actions: Iterable[Action],
    claim: Claim,
    lobby: Lobby,
    viewer: Actor | None,
    now: Moment | None = None,
) -> list[Action]:
    """Those that would work there. One that needs a question first is given as its stand-in."""
    found = []
    for action in actions:
        own = replace(claim, turn=lobby.deals) if action.counts_deals else claim
        for row in (action, *action.stand_ins):
            if is_offered(lobby, viewer, row.intent_of(own), now):
                found.append(row)
                break
    return found


def works(lobby: Lobby, viewer: Actor | None, button: Button) -> bool:
    """For that viewer, or with None for anyone at all."""
    press = read_press(button.data or "")
    action = press and action_of(press)
    if not (press and action) or action in _ALWAYS_OFFERED:
        return True
    return bool(offered([action], Claim(lobby, press.turn, press.choice), lobby, viewer))


def as_offered(screen: Screen, lobby: Lobby, viewer: Actor | None) -> Screen:
    """Without the buttons that would not work."""
    rows = (tuple(one for one in row if works(lobby, viewer, one)) for row in screen.keyboard)
    return replace(screen, keyboard=tuple(row for row in rows if row))
