"""Everyone's tables in text."""

from collections.abc import Iterable, Iterator, Sequence

from core import Card, Table
from core.lobby import MatchView, Presence, Seat
from tg_bot.locales import Language
from tg_bot.screens.cards import ITEM, ZOMBIE
from tg_bot.screens.layout import bold, spaced
from tg_bot.screens.names import bare_name, names_of, short_names_of
from tg_bot.screens.pictures import Nameplate


def seat_names(match: MatchView, t: Language) -> list[str]:
    return names_of((seat.player for seat in match.seats), t)


def short_names(match: MatchView, t: Language) -> list[str]:
    return short_names_of((seat.player for seat in match.seats), t)


def nameplates(match: MatchView, t: Language) -> list[Nameplate]:
    plain = [bare_name(seat.player, t) for seat in match.seats]
    return [
        Nameplate(
            name if plain.count(name) == 1 else told_apart,
            seat.player.username,
            computer=seat.player.level is not None,
            away=seat.is_on_autopilot,
            gone=absence(seat) if seat.presence.is_gone else None,
        )
        for seat, name, told_apart in zip(match.seats, plain, seat_names(match, t), strict=True)
    ]


def table_lines(match: MatchView, names: Sequence[str], t: Language) -> Iterator[str]:
    """In the order of play, from the viewer's own seat if they have one."""
    game, goal = match.game, match.game.rules.goal
    first = game.seat or 0
    for seat in (*range(first, len(names)), *range(first)):
        table = game.tables[seat]
        on_turn = game.seat is None and seat == game.turn and not match.ending
        yield spaced(
            on_turn and "👉",
            bold(t("You") if seat == game.seat else names[seat]),
            absence(match.seats[seat]),
            f"{ZOMBIE} " + t("is a zombie") if table is None else _warning(table, goal, t),
        )
        if table is not None:
            yield f"{ITEM} {_row(table.items, goal)}   {ZOMBIE} {_row(table.zombies, goal)}"


def absence(seat: Seat) -> str | None:
    """Why autopilot has a seat: 💤 is kept for its owner, and the others are not."""
    if seat.presence is Presence.REMOVED and seat.player.is_person:
        return "❌"
    if seat.presence.is_gone:
        return "🚪"
    return "💤" if seat.is_on_autopilot else None


def _row(cards: Iterable[Card], goal: int) -> str:
    """A zombie's bare symbol would pass for its item."""
    symbols = [ZOMBIE * card.is_zombie + card.symbol for card in cards]
    return f"{len(symbols)}/{goal} {''.join(symbols)}".rstrip()


def _warning(table: Table, goal: int, t: Language) -> str:
    if len(table.items) == goal:
        return "🏆"
    return spaced(
        len(table.items) == goal - 1 and "⚠️ " + t("one item from escaping"),
        len(table.zombies) == goal - 1 and "☠️ " + t("one zombie from turning"),
    )
