"""The last picture of a game: who won, and how."""

from collections.abc import Sequence

from core import Card, Victory, View
from tg_bot.locales import Language
from tg_bot.screens.cards import card_name
from tg_bot.screens.pictures.art.cards import CardSize, face
from tg_bot.screens.pictures.art.emoji import icon
from tg_bot.screens.pictures.art.figures import FIGURES, zombie
from tg_bot.screens.pictures.art.scenery import WIDTH, sunrise
from tg_bot.screens.pictures.art.tags import Tag, pill
from tg_bot.screens.pictures.canvas import Canvas, side_by_side
from tg_bot.screens.pictures.jpeg import encode
from tg_bot.screens.pictures.nameplates import Nameplate, lettered
from tg_bot.screens.pictures.palette import GOLD, GROUND, INK, WHITE
from tg_bot.screens.pictures.text.lettering import line

_SKY_HEIGHT = 560
_TEXT_WIDTH = WIDTH - 80
_CARD = CardSize(168, 204)
_HEROES = {Victory.ESCAPED: "🏃", Victory.LAST_SURVIVOR: "😎", Victory.HELICOPTER: "🚁"}
_LEFT_BEHIND = {Card.CHEF: 90, Card.DOG: 240, Card.BRIDE: 840, Card.MINER: 990}


def draw_winner(view: View, nameplates: Sequence[Nameplate], t: Language) -> bytes:
    if view.outcome is None:
        raise ValueError("the game has no winner yet")
    seat, victory = view.outcome.winner, view.outcome.victory
    table = view.tables[seat]
    items = table.items if table else ()

    canvas = Canvas(WIDTH, 1040 if items else 800, GROUND)
    middle = WIDTH // 2
    canvas.put(sunrise(_SKY_HEIGHT), middle, _SKY_HEIGHT // 2)
    canvas.put(icon(_HEROES[victory], 264), middle, _SKY_HEIGHT // 2)
    canvas.put(pill(Tag("🏆", t("Winner!"), WHITE, INK), 90, _TEXT_WIDTH), middle, 62)
    for card, x in _LEFT_BEHIND.items():
        canvas.put(zombie(FIGURES[card], 136), x, _SKY_HEIGHT - 68)

    canvas.put(lettered(nameplates[seat], seat, t, 104, GOLD, _TEXT_WIDTH), middle, 630)
    canvas.put(line(_how(victory, t), 52, WHITE, _TEXT_WIDTH), middle, 744)
    if items:
        faces = (face(item, card_name(item, t), _CARD) for item in items)
        canvas.put(side_by_side(*faces, gap=20), middle, 904)
    return encode(canvas.image)


def _how(victory: Victory, t: Language) -> str:
    match victory:
        case Victory.ESCAPED:
            return t("escapes from the zombies!")
        case Victory.LAST_SURVIVOR:
            return t("is the last survivor!")
        case Victory.HELICOPTER:
            return t("flies away in the helicopter!")
