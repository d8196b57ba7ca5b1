"""Finding a button's row, and asking `core` whether it is on offer."""

from collections.abc import Iterable
from dataclasses import replace

from core.lobby import Actor, Lobby, Moment, is_offered
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import Press, read_press
from tg_bot.actions.table import Action, Claim
from tg_bot.content import Button, Screen

_BY_DATA = {(row.name, row.choice): row for row in (*table.ACTIONS, *settings.ACTIONS)}
ON_PAGE = {row.on_page: row for row in table.ACTIONS if row.on_page}


def action_of(press: Press) -> Action | None:
    return _BY_DATA.get((press.action, press.choice)) or _BY_DATA.get((press.action, ""))


def offered(
    actions: Iterable[Action],
    claim: Claim,
    lobby: Lobby,
    viewer: Actor | None,
    now: Moment | None = None,
) -> list[Action]:
    """Those that would work there. One that needs its `anyway` is given as that."""
    found = []
    for action in actions:
        own = replace(claim, turn=lobby.deals) if action.counts_deals else claim
        for row in filter(None, (action, action.anyway)):
            if is_offered(lobby, viewer, row.intent_of(own), now):
                found.append(row)
                break
    return found


def as_offered(screen: Screen, lobby: Lobby, viewer: Actor | None) -> Screen:
    """Without the buttons that would not work for its viewer, or with None for anyone."""

    def works(button: Button) -> bool:
        press = read_press(button.data or "")
        action = press and action_of(press)
        if not (press and action) or action in table.MOVES:  # those are made from the legal ones
            return True
        return bool(offered([action], Claim(lobby, press.turn, press.choice), lobby, viewer))

    rows = (tuple(filter(works, row)) for row in screen.keyboard)
    return replace(screen, keyboard=tuple(row for row in rows if row))
