"""A turn as its player sees it: the rivals' tables in the order of play, their own, their hand."""

from collections.abc import Mapping, Sequence

from core import Move, View
from core.stakes import Stake, stakes
from tg_bot.locales import Language
from tg_bot.screens.pictures import hand
from tg_bot.screens.pictures.art.cards import CardSize
from tg_bot.screens.pictures.art.tags import Tag
from tg_bot.screens.pictures.canvas import Box, Canvas, encode
from tg_bot.screens.pictures.nameplates import Nameplate
from tg_bot.screens.pictures.palette import GROUND, INK, MINT, WHITE
from tg_bot.screens.pictures.seats import Seat, SeatLayout, draw_seat, seat_in

# Narrower than the board, so that seven full tables fit the size and stay clear.
WIDTH = 840
MAX_BYTES = 150_000

_MARGIN = 9
_GAP = 5
_ABOVE_MINE = 7
# With five players the picture is about square, and with seven 4:5.
_ROOMY = SeatLayout(heading=48, card=CardSize(75, 80), slim=True, padding=7)
_TIGHT = SeatLayout(heading=39, card=CardSize(75, 68), slim=True, padding=6)
_TIGHTEST = SeatLayout(heading=36, card=CardSize(75, 65), slim=True, padding=6)
_LAYOUTS = {5: _TIGHT, 6: _TIGHT, 7: _TIGHTEST}


def draw_turn(view: View, nameplates: Sequence[Nameplate], t: Language) -> bytes:
    """Out of turn, the same without what helps to choose."""
    return _draw(view, nameplates, t, {})


def draw_turning_point(
    view: View, nameplates: Sequence[Nameplate], t: Language, played: Move, advised: Move
) -> bytes:
    """A past turn, with two moves marked on their cards and on the tables that they go to."""
    own, hards = Tag("👆", t("Played"), INK, WHITE), Tag("💡", t("Advice"), INK, MINT)
    return _draw(view, nameplates, t, {played: own, advised: hards})


def _draw(
    view: View, nameplates: Sequence[Nameplate], t: Language, marks: Mapping[Move, Tag]
) -> bytes:
    if view.seat is None:
        raise ValueError("a spectator has no turn")
    players, moves = len(view.tables), view.legal_moves
    layout, rows, top = _LAYOUTS.get(players, _ROOMY), [], _MARGIN
    for number in (*range(view.seat + 1, players), *range(view.seat + 1)):
        seat = _seat(view, moves, number, nameplates[number], t)
        seat = seat._replace(marks=tuple(marks[move] for move in marks if move.target == number))
        top += _ABOVE_MINE * seat.is_viewer
        height = layout.heading + 2 if seat.table is None else layout.height
        rows.append((Box(_MARGIN, top, WIDTH - 2 * _MARGIN, height), seat))
        top += height + _GAP
    canvas = Canvas(WIDTH, top + (hand.height(WIDTH) - _GAP if view.hand else _MARGIN), GROUND)
    for box, seat in rows:
        draw_seat(canvas, box, seat, layout, t)
    hand.lay_out_hand(canvas, view, t, to_play=bool(moves), marks=marks)
    return encode(canvas.image, MAX_BYTES)


def _seat(
    view: View, moves: Sequence[Move], number: int, nameplate: Nameplate, t: Language
) -> Seat:
    is_mine = number == view.seat
    ringed = frozenset(
        move.card.opposite
        for move in moves
        if move.target == number
        and move.card.opposite
        and {Stake.STOPS, Stake.SAVES}.intersection(stakes(view, move))
    )
    seat = seat_in(view, number, Nameplate(t("You")) if is_mine else nameplate)
    return seat._replace(on_turn=seat.on_turn and not is_mine, is_viewer=is_mine, ringed=ringed)
