"""Something to draw, and a look at what was drawn."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from core import HouseRules, Table, new_game, view
from tg_bot.locales import language
from tg_bot.screens.pictures import Nameplate

ENGLISH = language("en")
FAMILY = [Nameplate(name) for name in ("Mum", "Dad", "Granny", "Grandpa", "Sis", "Bro", "Auntie")]
EMPTY = Table()


def at(*tables, **details):
    """What a spectator sees, with Mum on turn unless the details say otherwise."""
    game = new_game(len(tables), seed=1, rules=HouseRules(duel=len(tables) == 2), first=0)
    return replace(view(game), tables=tables, **details)


def opened(picture):
    return Image.open(BytesIO(picture), formats=["JPEG"])


def assert_fit_to_send(picture):
    width, height = opened(picture).size
    assert len(picture) <= 200_000
    assert width == 1080
    assert height <= 1.3 * width
