import pytest
from PIL import ImageChops

from core import Outcome, Victory
from tests.support.pictures import (
    EMPTY,
    ENGLISH,
    FAMILY,
    assert_fit_to_send,
    at,
    opened,
)
from tg_bot.locales import codes, language
from tg_bot.screens.pictures import Nameplate, draw_champion, draw_winner


def final(players, champion=0):
    return at(*[EMPTY] * players, outcome=Outcome(champion, Victory.ESCAPED))


def height_of_name(seen, seat):
    """How tall a part of the picture changes with that seat's name."""
    renamed = [*FAMILY[:seat], Nameplate("Zed"), *FAMILY[seat + 1 :]]
    before, after = (opened(draw_champion(seen, names, ENGLISH)) for names in (FAMILY, renamed))
    changed = ImageChops.difference(before, after).convert("L").point(lambda step: step > 60)
    _, top, _, bottom = changed.getbbox()
    return bottom - top


@pytest.mark.parametrize("players", [2, 4, 7])
@pytest.mark.slow
def test_every_finalist_is_named_and_the_champion_largest(players):
    seen = final(players, champion=1)
    heights = [height_of_name(seen, seat) for seat in range(players)]
    assert heights.pop(1) > 1.5 * max(heights)


def test_a_champion_does_not_look_like_any_winner():
    skies = [
        opened(draw(final(4), FAMILY, ENGLISH)).convert("L").crop((0, 0, 1080, 500))
        for draw in (draw_winner, draw_champion)
    ]
    unlike = ImageChops.difference(*skies).point(lambda step: step > 60).histogram()[1]
    assert unlike > 1080 * 500 / 2


@pytest.mark.parametrize("code", codes())
def test_a_final_of_seven_long_names_is_fit_to_send(code):
    names = [Nameplate("Бабушка 奶奶 🌹" * 10, computer=True, away=True)] * 7
    assert_fit_to_send(draw_champion(final(7), names, language(code)))


def test_a_final_still_going_has_no_champion_to_draw():
    with pytest.raises(ValueError, match="no winner"):
        draw_champion(at(EMPTY, EMPTY, EMPTY), FAMILY, ENGLISH)
