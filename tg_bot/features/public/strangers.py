"""What is kept of someone who has asked for a public table."""

from dataclasses import dataclass
from random import SystemRandom

from core.lobby import public
from core.lobby.players import Alias
from core.lobby.public import Ticket
from tg_bot.store.formats import Kind
from tg_bot.store.unit_of_work import UnitOfWork


@dataclass(frozen=True, slots=True)
class Wait:
    """As its message tells it."""

    people: int = 0
    filled_at: float = 0  # on the deadline clock
    is_held: bool = False  # until there is room in chat


HELD = Wait(is_held=True)


@dataclass(frozen=True, slots=True)
class Stranger:
    alias: Alias
    ticket: Ticket | None = None
    told: Wait | None = None  # in their chat
    table: str | None = None  # their latest lobby
    walkouts: tuple[float, ...] = ()


STRANGER = Kind("stranger", Stranger)  # by person
ALIAS = Kind("alias", bool)  # those that are taken


async def known_or_new(work: UnitOfWork, person: int) -> Stranger:
    """An alias is drawn by lot, so it tells nothing, and a forgotten person gets another."""
    if known := await work.get(STRANGER, person):
        return known
    aliases = public.aliases(SystemRandom())
    while await work.get(ALIAS, _id_of(alias := next(aliases))):
        pass
    work.put(ALIAS, _id_of(alias), True)
    return Stranger(alias)


async def delete(work: UnitOfWork, person: int) -> Stranger | None:
    if known := await work.get(STRANGER, person):
        work.delete(ALIAS, _id_of(known.alias))
        work.delete(STRANGER, person)
    return known


def _id_of(alias: Alias) -> str:
    return f"{alias.animal}:{alias.number}"
