"""Reading a hand off a picture, as its player would."""

from functools import cache
from io import BytesIO
from math import dist

from PIL import Image

from core import Card
from tg_bot.screens.pictures import hand
from tg_bot.screens.pictures.art.cards import face
from tg_bot.screens.pictures.canvas import Box
from tg_bot.screens.pictures.palette import GROUND

SHRUNK = 4
ALIKE = 140  # the distance between two glances at one card is less, and between two cards more


def cards_in(jpeg):
    """The hand along the bottom, from left to right, with whether each card is dimmed."""
    image = Image.open(BytesIO(jpeg))
    whole = Box(0, 0, *image.size)
    image.draft("RGB", (whole.width // SHRUNK, whole.height // SHRUNK))
    scale, known = image.width / whole.width, _faces(whole.width)
    found = []
    # An odd number of cards lies in the places of five, and an even number in those of four.
    for place in sorted(hand.places(5, whole) + hand.places(4, whole)):
        snapshot = _snapshot(image, place, scale)
        distance, card = min((dist(snapshot, other), card) for card, other in known.items())
        found += [card] if distance < ALIKE else []
    return found


def hand_in(jpeg):
    return [card for card, _ in cards_in(jpeg)]


@cache
def _faces(width):
    size, faces = hand.card_size(width), {}
    for card in Card:
        for is_dimmed in (False, True):
            piece, image = face(card, " ", size), Image.new("RGB", size, GROUND)
            mask = piece.getchannel("A").point(lambda a, d=is_dimmed: a * 2 // 5 if d else a)
            image.paste(piece, (0, 0), mask)
            faces[card, is_dimmed] = _snapshot(image, Box(0, 0, *size), 1)
    return faces


def _snapshot(image, place, scale):
    """The figure: below the marks, and above the name."""
    top, bottom = place.top + place.height * 0.2, place.top + place.height * 0.7
    box = tuple(scale * edge for edge in (place.left + 8, top, place.right - 8, bottom))
    return tuple(image.resize((8, 6), Image.Resampling.BOX, box).tobytes())
