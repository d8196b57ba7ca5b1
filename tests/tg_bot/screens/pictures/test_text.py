import pytest

from tg_bot.screens.pictures.text.fonts import RUBIK, can_shape, face_for
from tg_bot.screens.pictures.text.lettering import line, paragraph, shortened_line
from tg_bot.screens.pictures.text.runs import runs

WHITE = "#ffffff"


def left_to_right(text):
    return [run.text for run in runs(text) if run.text != " "]


def test_a_letter_that_the_main_font_lacks_comes_from_another():
    assert face_for("Бабушка") == RUBIK
    assert face_for("奶奶") not in (RUBIK, None)
    assert face_for("Ꭱ") is None


def test_a_family_a_flag_and_a_toned_thumb_are_one_drawing_each():
    assert left_to_right("Mum👩‍👩‍👧🇺🇦👍🏽") == ["Mum", "👩‍👩‍👧", "🇺🇦", "👍🏽"]


@pytest.mark.skipif(not can_shape(), reason="FriBiDi is not installed")
def test_arabic_runs_right_to_left_around_latin_words_and_emoji():
    assert left_to_right("جدتي Big Mum 🌹") == ["🌹", "Big", "Mum", "جدتي"]
    assert left_to_right("Mum جدتي 🌹 أمي") == ["Mum", "أمي", "🌹", "جدتي"]


def test_a_long_label_narrows_first_and_then_shrinks():
    natural = line("Feuerlöscher", 24, WHITE)
    snug, tight = (line("Feuerlöscher", 24, WHITE, natural.width * n // 4) for n in (3, 2))
    assert snug.size == (natural.width * 3 // 4, natural.height)
    assert tight.width == natural.width // 2
    assert tight.height < natural.height


def test_a_long_name_is_cut_instead_of_shrunk():
    name = shortened_line("Granny " * 18, 36, WHITE, 300)
    assert 250 < name.width <= 300
    assert name.height == line("Granny", 36, WHITE).height


def test_a_wordy_translation_wraps_within_its_box():
    text = paragraph("Nothing stops the cockroaches! " * 6, 38, WHITE, 380, 180)
    _, top, _, bottom = text.getbbox()
    assert text.width <= 380
    assert 120 < bottom - top <= 180
