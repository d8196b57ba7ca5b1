from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tg_bot.locales import language
from tg_bot.screens.pictures import Nameplate
from tg_bot.screens.pictures.nameplates import lettered, shown_name
from tg_bot.screens.pictures.text import fonts

ENGLISH = language("en")
CHEROKEE = "ᎡᎵᏏ"

needs_shaping = pytest.mark.skipif(not fonts.can_shape(), reason="FriBiDi is not installed")


def called(name, username="granny"):
    return shown_name(Nameplate(name, username), 2, ENGLISH)


def drawn(nameplate, max_width=400):
    return lettered(nameplate, 2, ENGLISH, 36, "#ffffff", max_width)


@pytest.mark.parametrize(
    "name",
    [
        *("Granny", "Бабуся Ґ", "Bà nội", "Γιαγιά", "奶奶", "할머니", "ბებია", "<b>&"),
        *("👩‍👩‍👧", "🇺🇦", "👍🏽", "1️⃣", "❤️‍🔥", "Mum ★"),
        *(pytest.param(name, marks=needs_shaping) for name in ("جَدَّتي", "סבתא", "दादी", "ย่า")),
    ],
)
def test_a_name_is_shown_as_its_owner_wrote_it(name):
    assert called(name) == normalize("NFC", name)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\u202eDad\u200f", "Dad"),
        ("  Mum\n\tand  Dad ", "Mum and Dad"),
        ("D\u0334\u0322\u031ba\u0337\u0321\u0353d\u0338\u0328", "Dad"),
        ("Rene\u0301e", "Renée"),
        ("꧁𝓜𝓾𝓶꧂", "Mum"),
        ("🇲\u200b🇺\u200b🇲", "MUM"),
        ("🐶\u200d🧀", "🐶"),
        ("W" * 128, "W" * 24 + "…"),
    ],
)
def test_what_cannot_be_seen_or_would_spill_is_tidied_away(name, shown):
    assert called(name) == shown


@pytest.mark.parametrize(
    "name", ["", " ", "\u3164", "\u2800", "\u200b\u200d", "\u0301", "...", CHEROKEE, "Mum Ꭱ"]
)
def test_the_username_stands_in_for_a_name_that_cannot_be_drawn(name):
    assert called(name) == "@granny"


def test_without_a_username_the_seat_number_stands_in():
    assert called(CHEROKEE, username=None) == "Player 3"


def test_without_fribidi_arabic_gives_way_rather_than_come_out_backwards(monkeypatch):
    monkeypatch.setattr(fonts, "can_shape", lambda: False)
    assert called("خالتي") == "@granny"
    assert called("Тётя 奶奶") == "Тётя 奶奶"


def test_a_long_name_leaves_room_for_the_computer_and_away_marks():
    marked = drawn(Nameplate("W" * 128, computer=True, away=True))
    assert marked.width <= 400
    assert marked.convert("HSV").getchannel("S").getbbox()  # the name is white; the marks are not


AWKWARD = st.sampled_from("🇦🇺🏽👩❤\u200d\u200b\ufe0f\u20e3\u0301\u0e49\u094dاكदก1 …")


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.text(st.characters(max_codepoint=0x1FFFF) | AWKWARD, max_size=128))
def test_any_name_at_all_leaves_ink_and_stays_in_its_place(name):
    image = drawn(Nameplate(name))
    assert image.getbbox()
    assert image.width <= 400
