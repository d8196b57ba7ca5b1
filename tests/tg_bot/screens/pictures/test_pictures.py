import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import ImageChops, ImageStat

from core import Card, HouseRules, Outcome, Table, Victory
from core.cards import ITEMS, ZOMBIES
from core.events import Played
from tests.support.pictures import EMPTY, ENGLISH, FAMILY, assert_fit_to_send, at, opened
from tg_bot.locales import codes, language
from tg_bot.screens.pictures import Nameplate, draw_board, draw_how_to_play, draw_winner
from tg_bot.screens.pictures.art.cards import CardSize, face
from tg_bot.screens.pictures.art.tags import SKY_HEIGHT
from tg_bot.screens.pictures.seats import seat_in, tags

FULL = Table(ITEMS[:4], ZOMBIES[4:8])
SKY = "sky"


def board(seen, **options):
    return draw_board(seen, FAMILY[: len(seen.tables)], ENGLISH, **options)


def changes_in_grey(before, after, players=3):
    """The parts of a board that differ to someone with a small phone and no eye for colour."""
    small = [opened(picture).convert("L").reduce(3) for picture in (before, after)]
    changed = ImageChops.difference(*small).point(lambda step: step > 60)
    sky = SKY_HEIGHT // 3
    row = (changed.height - sky) // players
    spans = {SKY: (0, sky)} | {n: (sky + n * row, sky + (n + 1) * row) for n in range(players)}
    return {
        part
        for part, (top, bottom) in spans.items()
        if changed.crop((0, top + 4, changed.width, bottom - 4)).getbbox()
    }


def said_of(seen, seat):
    return [tag.words for tag in tags(seat_in(seen, seat, FAMILY[seat]), ENGLISH)]


@pytest.mark.parametrize("players", range(2, 8))
def test_a_board_full_of_cards_is_fit_to_send(players):
    assert_fit_to_send(board(at(*[FULL] * players, helicopter_circling=True)))


@pytest.mark.parametrize("code", codes())
def test_the_rules_are_fit_to_send_in_every_language(code):
    assert_fit_to_send(draw_how_to_play(language(code)))


@pytest.mark.parametrize("card", Card)
def test_items_are_white_and_zombies_black(card):
    image = face(card, "Name", CardSize(98, 104)).convert("L")
    paper = ImageStat.Stat(image.crop((4, 76, 94, 96))).median[0]
    assert paper < 30 if card.is_zombie else paper > 225


def test_a_card_bears_its_name_below_its_figure():
    english, russian = (face(Card.RAT, name, CardSize(98, 104)) for name in ("Rat", "Крыса"))
    _, top, _, _ = ImageChops.difference(english, russian).convert("L").getbbox()
    assert top > 60


def test_a_card_shows_on_its_own_table_only():
    with_dog = at(EMPTY, Table(zombies=(Card.DOG,)), EMPTY)
    assert changes_in_grey(board(at(EMPTY, EMPTY, EMPTY)), board(with_dog)) == {1}


def test_the_turn_passes_from_mum_to_granny():
    before, after = (at(EMPTY, EMPTY, EMPTY, turn=turn) for turn in (0, 2))
    assert changes_in_grey(board(before), board(after)) == {0, 2}
    assert (said_of(after, 0), said_of(after, 2)) == ([], ["Their turn"])


def test_the_last_card_stands_out_in_the_sky_and_where_it_lies():
    quiet = at(EMPTY, EMPTY, Table(zombies=(Card.RAT,)), recent=())
    played = replace(quiet, recent=(Played(1, Card.RAT, 2),))
    assert changes_in_grey(board(quiet), board(played)) == {SKY, 2}


def test_a_card_that_cancelled_shows_with_its_opposite():
    laid, cancelled = (
        at(EMPTY, EMPTY, EMPTY, recent=(Played(1, Card.RAT, 2, cancelled),))
        for cancelled in (False, True)
    )
    assert changes_in_grey(board(laid), board(cancelled)) == {SKY}


def test_a_zombie_player_does_not_look_like_an_empty_table():
    assert changes_in_grey(board(at(EMPTY, EMPTY, EMPTY)), board(at(EMPTY, None, EMPTY))) == {1}


@pytest.mark.parametrize(
    "detail", [{"helicopter_circling": True}, {"deck_size": 7}, {"turns_taken": 30}]
)
def test_the_sky_tells_of_the_helicopter_the_deck_and_the_round(detail):
    plain = at(EMPTY, EMPTY, EMPTY)
    assert changes_in_grey(board(plain), board(replace(plain, **detail))) == {SKY}


def test_a_paused_board_says_so_and_keeps_the_tables():
    seen = at(FULL, EMPTY, None)
    assert changes_in_grey(board(seen), board(seen, paused=True)) == {SKY}


def test_one_card_from_either_end_is_said_in_words():
    seen = at(EMPTY, FULL, Table(ITEMS[:3], ZOMBIES[4:7]))
    assert said_of(seen, 1) == ["Almost safe!", "In danger!"]
    assert said_of(seen, 2) == []


def test_a_quick_game_warns_a_card_sooner():
    seen = at(EMPTY, Table(ITEMS[:3]), Table(zombies=ZOMBIES[:3]), rules=HouseRules(quick=True))
    assert (said_of(seen, 1), said_of(seen, 2)) == (["Almost safe!"], ["In danger!"])


def test_a_finished_board_has_a_winner_and_no_turn_or_warnings():
    seen = at(FULL, Table(ITEMS[:5]), None, outcome=Outcome(1, Victory.ESCAPED))
    assert (said_of(seen, 0), said_of(seen, 1)) == ([], ["Winner!"])
    assert_fit_to_send(board(seen))


def test_each_winner_and_each_way_to_win_has_its_own_picture():
    pictures = {
        draw_winner(at(FULL, FULL, EMPTY, outcome=Outcome(seat, victory)), FAMILY, ENGLISH)
        for seat in range(3)
        for victory in Victory
    }
    assert len(pictures) == 3 * len(Victory)
    for picture in pictures:
        assert_fit_to_send(picture)


def test_a_game_still_going_has_no_winner_to_draw():
    with pytest.raises(ValueError, match="no winner"):
        draw_winner(at(EMPTY, EMPTY, EMPTY), FAMILY, ENGLISH)


def test_boards_drawn_at_once_come_out_as_they_do_alone():
    seen = at(FULL, EMPTY, None, EMPTY)

    def draw(number):
        return draw_board(seen, [Nameplate(f"Cousin {number} 奶奶 🌹")] * 4, ENGLISH)

    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(draw, range(8)))
    assert together == [draw(number) for number in range(8)]


@pytest.mark.slow
def test_importing_the_pictures_opens_no_font_and_no_emoji():
    script = (
        "import sys, tg_bot.screens.pictures.emoji as emoji;"
        "assert not emoji._file_names.cache_info().currsize;"
        "assert 'zombie_bot_art' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
