"""A player's hand as cards: at the foot of their turn, and by itself at the deal."""

from collections.abc import Mapping
from functools import lru_cache

from PIL import Image

from core import Card, Move, View
from core.stakes import stakes_of_card
from tg_bot.locales import Language
from tg_bot.screens.cards import STAKE_SIGNS, card_name
from tg_bot.screens.pictures.art.cards import CardSize, face
from tg_bot.screens.pictures.art.scenery import WIDTH
from tg_bot.screens.pictures.art.tags import SKY_HEIGHT, Tag, draw_banner, pill, token
from tg_bot.screens.pictures.canvas import Box, Canvas, encode
from tg_bot.screens.pictures.palette import GOLD, GROUND, INK, WHITE

_FOOT = 14
_HEADROOM = 36  # for the marks that stand out above a card
_BADGE = 62


def draw_hand(view: View, t: Language) -> bytes:
    canvas = Canvas(WIDTH, SKY_HEIGHT + height(WIDTH) - 20, GROUND)
    draw_banner(canvas, "👀", t("Your hand"), t)
    lay_out_hand(canvas, view, t, to_play=False)
    return encode(canvas.image)


def card_size(picture_width: int) -> CardSize:
    """As large as lets five lie side by side."""
    return CardSize(picture_width * 11 // 60, picture_width * 5 // 21)


def height(picture_width: int) -> int:
    return _HEADROOM + card_size(picture_width).height + _FOOT


def places(cards: int, picture: Box) -> list[Box]:
    """Where that many cards lie, from left to right."""
    size = card_size(picture.width)
    step = size.width * 15 // 14
    left = (picture.width - size.width - (cards - 1) * step) // 2
    return [Box(left + n * step, picture.height - _FOOT - size.height, *size) for n in range(cards)]


def lay_out_hand(
    canvas: Canvas, view: View, t: Language, to_play: bool, marks: Mapping[Move, Tag] | None = None
) -> None:
    """Along the bottom. When one is `to_play`, they show which is new, stuck or a key card.

    The cards of marked moves stand out in place of the new one.
    """
    hand, size = view.sorted_hand, card_size(canvas.box.width)
    tags = {hand.index(move.card): tag for move, tag in (marks or {}).items()}
    if to_play and not tags and view.drawn in hand:
        newest = max(index for index, card in enumerate(hand) if card is view.drawn)
        tags = {newest: Tag("🃏", t("New"), INK, GOLD)}
    for index, place in enumerate(places(len(hand), canvas.box)):
        card, tag = hand[index], tags.get(index)
        is_stuck = to_play and not view.targets(card)
        if tag:
            canvas.frame(place.grown(5), tag.paper, GROUND, size.radius + 5, 5)
        canvas.put((_dimmed if is_stuck else face)(card, card_name(card, t), size), *place.centre)
        stake = next(iter(stakes_of_card(view, card)), None) if to_play else None
        sign = STAKE_SIGNS[stake] if stake else "🔒" * is_stuck
        if tag:
            label = pill(tag, 34, size.width - 44 * bool(sign))
            canvas.put_after(label, place.left - 5, place.top - 13)
        if sign:
            canvas.put(token(sign, _BADGE, WHITE), place.right - 22, place.top + 2)


@lru_cache(maxsize=48)
def _dimmed(card: Card, name: str, size: CardSize) -> Image.Image:
    image = face(card, name, size).copy()
    image.putalpha(image.getchannel("A").point(lambda alpha: alpha * 2 // 5))
    return image
