"""The one message that shows a cup."""

from collections.abc import Iterator
from dataclasses import replace

from core.lobby import Lobby
from core.lobby.night import Round
from tg_bot.chat.announce.destinations import Destination, anew, group, private
from tg_bot.screens.bracket import bracket
from tg_bot.store.outgoing import Act, Outgoing


def follow(before: Lobby, after: Lobby) -> Iterator[Outgoing]:
    old, cup = before.cup, after.cup
    if not cup or (old, group(before)) == (cup, group(after)):
        return
    purpose, readers = f"cup:{cup.number}", _readers(after)
    for gone in () if after.place else _readers(before):
        if all(to.chat != gone.chat for to in readers):
            yield gone.outgoing(after, purpose, Act.REMOVE)
    for to in readers:
        outgoing = to.outgoing(after, purpose, Act.SHOW, bracket(cup, to.t))
        if cup.round is Round.OVER:
            yield replace(outgoing, act=Act.CLOSE)
        elif old and old.round is not cup.round:
            yield anew(outgoing)  # the heats' endings have buried it
        else:
            yield replace(outgoing, calm=old is not None)


def _readers(lobby: Lobby) -> list[Destination]:
    if there := group(lobby):
        return [there]
    entrants = lobby.cup.entrants if lobby.cup else ()
    return [private(one.player) for one in entrants if one.player.is_person and not one.is_gone]
