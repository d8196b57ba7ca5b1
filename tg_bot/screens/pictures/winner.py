"""The last picture of a game or a cup: who won, and how."""

from collections.abc import Sequence

from PIL import Image

from core import Card, Outcome, Victory, View
from core.results.story import is_won_on_zombies
from tg_bot.locales import Language
from tg_bot.screens.cards import card_name
from tg_bot.screens.pictures.art.cards import CardSize, face
from tg_bot.screens.pictures.art.figures import FIGURES, zombie
from tg_bot.screens.pictures.art.scenery import WIDTH, fireworks, sunrise
from tg_bot.screens.pictures.art.tags import Tag, pill
from tg_bot.screens.pictures.canvas import Box, Canvas, encode, side_by_side
from tg_bot.screens.pictures.emoji import icon
from tg_bot.screens.pictures.nameplates import Nameplate, lettered
from tg_bot.screens.pictures.palette import AMBER, GOLD, GROUND, INK, MIST, WHITE
from tg_bot.screens.pictures.text.lettering import line

_SKY_HEIGHT = 560
_TEXT_WIDTH = WIDTH - 80
_CARD = CardSize(168, 204)
_HEROES = {Victory.ESCAPED: "🏃", Victory.LAST_SURVIVOR: "😎", Victory.HELICOPTER: "🚁"}
_LEFT_BEHIND = {Card.CHEF: 90, Card.DOG: 240, Card.BRIDE: 840, Card.MINER: 990}

_CUP_SKY_HEIGHT = 700
_PLAQUE = Box(30, _CUP_SKY_HEIGHT, WIDTH - 60, 176)
_FINALISTS_TOP = _PLAQUE.bottom + 130
_ROW = 76
_MEDAL = 52


def draw_winner(view: View, nameplates: Sequence[Nameplate], t: Language) -> bytes:
    outcome = _outcome_of(view)
    seat, victory = outcome.winner, outcome.victory
    table = view.tables[seat]
    items = table.items if table else ()

    canvas = Canvas(WIDTH, 1040 if items else 800, GROUND)
    middle = WIDTH // 2
    canvas.put(sunrise(_SKY_HEIGHT), middle, _SKY_HEIGHT // 2)
    canvas.put(icon(_HEROES[victory], 264), middle, _SKY_HEIGHT // 2)
    canvas.put(pill(Tag("🏆", t("Winner!"), WHITE, INK), 90, _TEXT_WIDTH), middle, 62)
    _put_zombies(canvas, street=_SKY_HEIGHT)

    canvas.put(lettered(nameplates[seat], seat, t, 104, GOLD, _TEXT_WIDTH), middle, 630)
    canvas.put(line(how_won(view, t), 52, WHITE, _TEXT_WIDTH), middle, 744)
    if items:
        faces = (face(item, card_name(item, t), _CARD) for item in items)
        canvas.put(side_by_side(*faces, gap=20), middle, 904)
    return encode(canvas.image)


def draw_champion(view: View, nameplates: Sequence[Nameplate], t: Language) -> bytes:
    """The trophy, who won it, and who else was in the final."""
    champion = _outcome_of(view).winner
    others = [seat for seat in range(len(view.tables)) if seat != champion]
    rows = [others[first : first + 2] for first in range(0, len(others), 2)]

    canvas = Canvas(WIDTH, _FINALISTS_TOP + _ROW * len(rows) + 30, GROUND)
    middle = WIDTH // 2
    canvas.put(fireworks(_CUP_SKY_HEIGHT), middle, _CUP_SKY_HEIGHT // 2)
    canvas.put(pill(Tag("👑", t("Champion!"), INK, WHITE), 112, _TEXT_WIDTH), middle, 86)
    canvas.put(icon("🏆", 520), middle, _CUP_SKY_HEIGHT - 260)
    _put_zombies(canvas, street=_CUP_SKY_HEIGHT)

    canvas.fill(_PLAQUE, AMBER, 36)
    canvas.fill(_PLAQUE.grown(-10), INK, 28)
    name = lettered(nameplates[champion], champion, t, 116, GOLD, _TEXT_WIDTH - 40)
    canvas.put(name, *_PLAQUE.centre)
    canvas.put(line(how_won(view, t), 52, WHITE, _TEXT_WIDTH), middle, _PLAQUE.bottom + 56)

    for number, row in enumerate(rows):
        finalists = (_finalist(nameplates[seat], seat, t) for seat in row)
        y = _FINALISTS_TOP + _ROW * number + _ROW // 2
        canvas.put(side_by_side(*finalists, gap=60), middle, y)
    return encode(canvas.image)


def _finalist(nameplate: Nameplate, seat: int, t: Language) -> Image.Image:
    name = lettered(nameplate, seat, t, 46, MIST, _TEXT_WIDTH // 2 - 2 * _MEDAL)
    return side_by_side(icon("🥈", _MEDAL), name, gap=10)


def _outcome_of(view: View) -> Outcome:
    if view.outcome is None:
        raise ValueError("the game has no winner yet")
    return view.outcome


def _put_zombies(canvas: Canvas, street: int) -> None:
    """Those left behind, either side of the middle."""
    for card, x in _LEFT_BEHIND.items():
        canvas.put(zombie(FIGURES[card], 136), x, street - 68)


def how_won(view: View, t: Language) -> str:
    if is_won_on_zombies(view):
        return t("flies away: equal items, fewer zombies!")
    return {
        Victory.ESCAPED: t("escapes from the zombies!"),
        Victory.LAST_SURVIVOR: t("is the last survivor!"),
        Victory.HELICOPTER: t("flies away in the helicopter!"),
    }[_outcome_of(view).victory]
