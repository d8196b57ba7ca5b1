"""The socket's parser, fuzzed."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tg_bot.mini_app.messages import read_message

CODE = "a" * 16
GOOD = [
    {"type": "hello", "init_data": "x=1", "game": CODE, "visible": False, "home": True},
    {"type": "beat"},
    {"type": "visible", "visible": True},
    {"type": "seen", "stamp": 3},
    {"type": "move", "id": 1, "game": CODE, "turn": 2, "card": "dog", "target": 0},
    {"type": "deed", "id": 1, "game": CODE, "turn": 2, "deals": 3, "deed": "pause"},
    {"type": "react", "emoji": "😂"},
    {"type": "open", "game": CODE},
    {"type": "press", "data": "daily", "game": CODE},
    {"type": "home"},
    {"type": "menu"},
    {"type": "games"},
    {"type": "rules"},
    {"type": "replay", "game": CODE, "in_parts": True},
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
seeded = settings(derandomize=True, max_examples=400, deadline=None)


def test_each_kind_is_read_whole():
    assert [read_message(json.dumps(one)).model_dump() for one in GOOD] == GOOD


@pytest.mark.slow
@seeded
@given(st.text() | VALUES.map(json.dumps))
def test_noise_is_no_message(text):
    assert read_message(text) is None


@pytest.mark.slow
@seeded
@given(st.sampled_from(GOOD), st.data(), VALUES)
def test_a_field_is_taken_as_it_is_or_not_at_all(good, data, value):
    name = data.draw(st.sampled_from(sorted(good)))
    if message := read_message(json.dumps(good | {name: value})):
        assert json.dumps(message.model_dump()[name]) == json.dumps(value)
        is_no_game = (good["type"], name, value) == ("hello", "game", None)
        assert type(value) is type(good[name]) or is_no_game
        assert type(value) is not int or 0 <= value < 2**53


@seeded
@given(st.sampled_from(GOOD), st.integers(0, 90), st.integers(0, 4), st.text(max_size=4))
def test_a_damaged_message_is_refused_or_means_what_it_says(good, place, cut, put):
    text = json.dumps(good)
    text = text[:place] + put + text[place + cut :]
    if message := read_message(text):
        assert message.model_dump(exclude_unset=True).items() <= json.loads(text).items()


def test_awkward_text_is_no_message():
    deep, huge = "[" * 4000 + "]" * 4000, '{"type":"seen","stamp":' + "9" * 5000 + "}"
    half_a_letter = r'{"type":"hello","init_data":"\ud800"}'
    line_end = json.dumps({"type": "open", "game": CODE + "\n"})
    for text in (deep, huge, half_a_letter, line_end, '{"type":"react","emoji":"<b>"}'):
        assert read_message(text) is None
