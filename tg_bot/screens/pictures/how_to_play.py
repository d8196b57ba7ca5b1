"""The rules in one picture."""

from collections.abc import Iterator

from PIL import Image

from core import Card
from core.game import PRINTED_RULES
from tg_bot.locales import Language
from tg_bot.screens.cards import card_name
from tg_bot.screens.pictures.art.cards import CardSize, face
from tg_bot.screens.pictures.art.figures import PLAYER, zombie
from tg_bot.screens.pictures.art.scenery import WIDTH
from tg_bot.screens.pictures.art.tags import SKY_HEIGHT, draw_banner
from tg_bot.screens.pictures.canvas import Box, Canvas, encode, side_by_side
from tg_bot.screens.pictures.emoji import icon
from tg_bot.screens.pictures.palette import GOLD, GROUND, PANEL, WHITE
from tg_bot.screens.pictures.text.lettering import line, paragraph

_CARD = CardSize(124, 144)
_SMALL_CARD = CardSize(98, 126)
_STEP_HEIGHT = 284
_MARGIN = 12


def draw_how_to_play(t: Language, goal: int = PRINTED_RULES.goal) -> bytes:
    steps = list(_steps(t, goal))
    canvas = Canvas(WIDTH, SKY_HEIGHT + len(steps) * (_STEP_HEIGHT + _MARGIN), GROUND)
    draw_banner(canvas, "💡", t("How to play"), t)
    for index, (heading, detail, example) in enumerate(steps):
        top = SKY_HEIGHT + index * (_STEP_HEIGHT + _MARGIN)
        box = Box(_MARGIN, top, WIDTH - 2 * _MARGIN, _STEP_HEIGHT)
        canvas.fill(box, PANEL, 26)
        inside, y = box.grown(-22), top + 182
        canvas.put_after(line(heading, 54, GOLD, inside.width), inside.left, top + 50)
        left = canvas.put_after(example, inside.left, y) + 24
        canvas.put_after(paragraph(detail, 38, WHITE, inside.right - left, 180), left, y)
    return encode(canvas.image)


def _steps(t: Language, goal: int) -> Iterator[tuple[str, str, Image.Image]]:
    """Each has a heading, a detail and an example."""

    def cards(*shown: Card, size: CardSize = _CARD) -> Image.Image:
        return side_by_side(*(face(card, card_name(card, t), size) for card in shown), gap=4)

    yield (
        t("Draw a card, then play one"),
        t("Items go on your own table. Zombies go to other players."),
        side_by_side(cards(Card.APPLE), icon("🙂", 72), cards(Card.CHEF), icon("😱", 72), gap=14),
    )
    yield (
        t("The same symbols cancel out"),
        t("A bone drives off the dog, and both cards go. Nothing stops cockroaches!"),
        side_by_side(cards(Card.BONE), icon("💥", 110), cards(Card.DOG), gap=14),
    )
    items = (Card.UMBRELLA, Card.BAT, Card.CHEESE, Card.TICKET, Card.BOUQUET)
    yield (
        t.plural("{n} different item: you escape!", "{n} different items: you escape!", goal),
        t("The first to escape wins. So does the last survivor."),
        side_by_side(cards(*items[:goal], size=_SMALL_CARD), icon("🏁", 104), gap=6),
    )
    zombies = (Card.PIGEON, Card.MINER, Card.RAT, Card.ROCKER, Card.BRIDE)
    yield (
        t.plural("{n} different zombie: you turn!", "{n} different zombies: you turn!", goal),
        t("You stay in the game and give cards to the survivors."),
        side_by_side(cards(*zombies[:goal], size=_SMALL_CARD), zombie(PLAYER, 104), gap=6),
    )
