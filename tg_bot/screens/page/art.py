"""The pictures' colours and drawings, as a style sheet for the page.

The drawings are inside it, so a card that turns up late in a game needs no request.
"""

from collections.abc import Iterator
from urllib.parse import quote

from core import Card
from tg_bot.screens.pictures import emoji, palette
from tg_bot.screens.pictures.art import scenery
from tg_bot.screens.pictures.art.figures import FIGURES, PLAYER, zombie_svg

# Whatever is large or moves. Emoji within a line of text are the phone's own.
_ICONS = {
    "helicopter": "🚁",
    "flag": "🏁",
    "bang": "💥",
    "grave": "🪦",
    "runner": "🏃",
    "survivor": "😎",
}
_SKY_HEIGHT = 400
_ROOFS_HEIGHT = 120


def style_sheet() -> str:
    """Custom properties only: the page's own sheets say where each goes."""
    rules = [_rule(":root", dict(_shared()))]
    for symbol, backing in palette.BACKINGS.items():
        pair = ",".join(f".is-{card}" for card in Card if card.symbol == symbol)
        rules.append(_rule(pair, {"symbol": _url(emoji.svg(symbol)), "backing": backing}))
    for card, figure in FIGURES.items():
        rules.append(_rule(f".is-{card}", {"figure": _url(zombie_svg(figure))}))
    return "\n".join(rules)


def _shared() -> Iterator[tuple[str, str]]:
    for name, colour in vars(palette).items():
        if name.isupper() and isinstance(colour, str):
            yield name.lower(), colour
    for seat, colour in enumerate(palette.SEATS):
        yield f"seat-{seat}", colour
    for name, icon in _ICONS.items():
        yield name, _url(emoji.svg(icon))
    yield "zombie", _url(zombie_svg(PLAYER))
    yield "stars", _url(_strip(scenery.stars(_SKY_HEIGHT), _SKY_HEIGHT))
    yield "town", _url(_strip(scenery.houses(_ROOFS_HEIGHT, 90), _ROOFS_HEIGHT))


def _strip(shapes: str, height: int) -> str:
    box = f"0 0 {scenery.WIDTH} {height}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{shapes}</svg>'


def _url(svg: str) -> str:
    escaped = quote(svg.replace('"', "'"), safe=" '<>=/:,()")
    return f'url("data:image/svg+xml,{escaped}")'


def _rule(selector: str, properties: dict[str, str]) -> str:
    declarations = ";".join(f"--{name}:{value}" for name, value in properties.items())
    return f"{selector}{{{declarations}}}"
