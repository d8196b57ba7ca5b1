"""One seat on the board: the name, what stands out about the player, and their table."""

from typing import NamedTuple

from PIL import Image

from core import Card, Table, View
from tg_bot.locales import Language
from tg_bot.screens.cards import card_name
from tg_bot.screens.pictures.art import cards
from tg_bot.screens.pictures.art.cards import CardSize
from tg_bot.screens.pictures.art.figures import PLAYER, zombie
from tg_bot.screens.pictures.art.tags import Tag, pill, token
from tg_bot.screens.pictures.canvas import Box, Canvas
from tg_bot.screens.pictures.emoji import icon
from tg_bot.screens.pictures.nameplates import Nameplate, lettered
from tg_bot.screens.pictures.palette import (
    ALARM,
    AMBER,
    INK,
    MINT,
    MOSS,
    PANEL,
    SEATS,
    SLIME,
    SWAMP,
    WHITE,
)
from tg_bot.screens.pictures.text.lettering import line

_CARD_GAP = 4


class SeatLayout(NamedTuple):
    heading: int  # the height of the line with the name
    card: CardSize
    stacked: bool = False  # zombies below the items rather than beside them
    slim: bool = False  # cards with no names, and no graveyard
    padding: int = 10

    @property
    def height(self) -> int:
        rows = 2 * self.card.height + self.padding if self.stacked else self.card.height
        return self.heading + rows + self.padding


class Seat(NamedTuple):
    number: int
    nameplate: Nameplate
    table: Table | None
    goal: int
    on_turn: bool
    winner: bool
    playing: bool  # False once the game is over
    just_played: Card | None
    is_viewer: bool = False
    ringed: frozenset[Card] = frozenset()  # what the viewer's key cards would take away
    marks: tuple[Tag, ...] = ()  # of the moves that come here. They stand in for its other tags

    @property
    def lit(self) -> bool:
        return self.on_turn or self.winner or self.is_viewer

    @property
    def ink(self) -> str:
        return INK if self.lit else WHITE

    @property
    def nearly_escaped(self) -> bool:
        return self.playing and self.table is not None and len(self.table.items) == self.goal - 1

    @property
    def nearly_turned(self) -> bool:
        return self.playing and self.table is not None and len(self.table.zombies) == self.goal - 1


def seat_in(view: View, number: int, nameplate: Nameplate) -> Seat:
    move = view.last_move
    return Seat(
        number,
        nameplate,
        view.tables[number],
        view.rules.goal,
        on_turn=not view.outcome and view.turn == number,
        winner=view.outcome is not None and view.outcome.winner == number,
        playing=not view.outcome,
        just_played=move.card if move and move.target == number and not move.cancelled else None,
    )


def tags(seat: Seat, t: Language) -> list[Tag]:
    """Everything that colour shows about a seat, in words."""
    candidates = (
        (seat.winner, Tag("🏆", t("Winner!"), WHITE, INK)),
        (seat.on_turn, Tag("👈", t("Their turn"), WHITE, INK)),
        (seat.nearly_escaped, Tag("🏁", t("Almost safe!"), INK, MINT)),
        (seat.nearly_turned, Tag("😱", t("In danger!"), WHITE, ALARM)),
    )
    return [tag for applies, tag in candidates if applies]


def draw_seat(canvas: Canvas, box: Box, seat: Seat, layout: SeatLayout, t: Language) -> None:
    if seat.lit:
        canvas.fill(box.grown(5), WHITE, 27)
    canvas.fill(box, AMBER if seat.lit else SWAMP if seat.table is None else PANEL, 22)

    inside = box.grown(-layout.padding)
    heading = Box(inside.left, box.top + 2, inside.width, layout.heading - 2)
    below = Box(inside.left, heading.bottom, inside.width, inside.bottom - heading.bottom)
    undead = [Tag("🪦", t("Zombie!"), INK, SLIME)] if layout.slim and seat.table is None else []
    _draw_heading(canvas, heading, seat, [*seat.marks] or tags(seat, t) + undead, t)
    if seat.table is None:
        if not layout.slim:
            _draw_graveyard(canvas, below, seat, t)
    else:
        _draw_cards(canvas, below, seat, seat.table, layout, t)


def _draw_heading(canvas: Canvas, box: Box, seat: Seat, seat_tags: list[Tag], t: Language) -> None:
    y, size = box.centre[1], box.height - 8
    # The seat's number tells two players with one name apart.
    left = canvas.put_after(token(str(seat.number + 1), size, SEATS[seat.number]), box.left, y) + 10
    each = (box.right - left - box.width // 3) // max(2, len(seat_tags)) - 8
    pills = [pill(tag, size, each) for tag in seat_tags]
    room = box.right - left - sum(piece.width + 8 for piece in pills)
    name = lettered(seat.nameplate, seat.number, t, box.height * 3 // 4, seat.ink, room)
    left = canvas.put_after(name, left, y - 2)
    if seat.on_turn or seat.winner:  # the first tag says why, so it stays by the name
        canvas.put_after(pills.pop(0), left + 8, y)
    right = box.right
    for piece in reversed(pills):
        canvas.put_after(piece, right - piece.width, y)
        right -= piece.width + 8


def _draw_cards(
    canvas: Canvas, box: Box, seat: Seat, table: Table, layout: SeatLayout, t: Language
) -> None:
    size = layout.card
    width = 5 * (size.width + 12) if layout.stacked else 5 * (size.width + _CARD_GAP) - _CARD_GAP
    for held, zombies in ((table.items, False), (table.zombies, True)):
        left = box.right - width if zombies or layout.stacked else box.left
        row = Box(left, box.bottom - size.height if zombies else box.top, width, size.height)
        _deal(canvas, row, _places(seat, held, layout, t, zombies=zombies))
        if layout.stacked:
            sign, y = zombie(PLAYER, 104) if zombies else icon("🎒", 104), row.centre[1]
            left = canvas.put_after(sign, box.left + 20, y) + 16
            canvas.put_after(line(f"{len(held)}/{seat.goal}", 72, seat.ink), left, y)


def _places(
    seat: Seat, held: tuple[Card, ...], layout: SeatLayout, t: Language, *, zombies: bool
) -> list[Image.Image]:
    """The cards of one kind, then the slots still to fill."""
    size = layout.card
    places = [
        cards.chip(card, size, card in seat.ringed)
        if layout.slim
        else (cards.just_played if card is seat.just_played else cards.face)(
            card, card_name(card, t), size
        )
        for card in held
    ]
    places += (cards.slot(n, size, for_zombie=zombies) for n in range(len(held) + 1, seat.goal))
    if len(held) < seat.goal:
        next_up = seat.nearly_turned if zombies else seat.nearly_escaped
        places.append(cards.last_slot(size, for_zombie=zombies, next_up=next_up))
    return places


def _deal(canvas: Canvas, row: Box, places: list[Image.Image]) -> None:
    step = (row.width + _CARD_GAP) // 5
    first = row.centre[0] - step * (len(places) - 1) // 2
    # The card just played is the widest, and goes on top of its neighbours.
    for index, place in sorted(enumerate(places), key=lambda pair: pair[1].width):
        canvas.put(place, first + index * step, row.centre[1])


def _draw_graveyard(canvas: Canvas, box: Box, seat: Seat, t: Language) -> None:
    canvas.fill(box, MOSS, 14)
    span = min(box.height - 4, 260)
    left = canvas.put_after(zombie(PLAYER, span), box.left + 16, box.bottom - span // 2) + 24
    stone = icon("🪦", 64 + span // 6)
    right = box.right - 20 - stone.width
    canvas.put_after(stone, right, box.bottom - stone.height // 2)

    y, room, size = box.centre[1], right - left - 16, 28 + span // 5
    if seat.playing:
        duty = line(t("Gives cards to the survivors"), 28 + span // 20, WHITE, room)
        canvas.put_after(duty, left, y + size // 2 + 2)
        y -= size * 2 // 5
    canvas.put_after(line(t("Zombie!"), size, SLIME, room), left, y)
