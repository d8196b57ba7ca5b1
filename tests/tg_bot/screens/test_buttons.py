import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Card
from tests.support.wire import Action, Deed
from tg_bot.actions import settings as setting
from tg_bot.actions import table
from tg_bot.actions.buttons import Press, deep_link, read_link, read_press
from tg_bot.actions.offers import ON_PAGE
from tg_bot.app import ROUTES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

lobbies = st.from_regex(r"[A-Za-z0-9_-]{12}", fullmatch=True)
numbers = st.integers(0, 10**9 - 1)
choices = st.sampled_from([*(f"{card}.6" for card in Card), "", "-7.normal", str(2**52)])
presses = st.builds(Press, st.sampled_from(Action), lobbies, numbers, numbers, choices)
linked = st.builds(Press, st.sampled_from([Action.JOIN, Action.BELL, Action.LOG]), lobbies, numbers)


@st.composite
def damaged(draw, texts):
    text = draw(texts)
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(st.text(max_size=3)) + text[start + draw(st.integers(0, 3)) :]


@pytest.mark.slow
@seeded
@given(presses)
def test_a_button_fits_in_64_bytes_and_reads_back(press):
    assert len(press.data.encode()) <= 64
    assert read_press(press.data) == press


@pytest.mark.slow
@seeded
@given(st.text() | damaged(presses.map(lambda press: press.data)))
def test_any_data_is_either_a_well_formed_press_or_none(data):
    if press := read_press(data):
        assert data.isascii() and read_press(press.data) == press


@pytest.mark.slow
@seeded
@given(linked)
def test_a_link_is_one_that_telegram_takes_and_reads_back(press):
    payload = deep_link("bot", press).removeprefix("https://t.me/bot?start=")
    assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", payload)
    assert read_link(payload) == press


@pytest.mark.slow
@seeded
@given(st.text() | damaged(linked.map(lambda press: deep_link("bot", press).partition("=")[2])))
def test_any_payload_is_either_a_harmless_press_or_none(payload):
    if press := read_link(payload):
        assert press.action in (Action.JOIN, Action.BELL, Action.LOG, Action.COME_BACK)
        assert len(press.lobby) == 12 and press.choice == ""


@pytest.mark.parametrize("payload", ["end_AAAAAAAAAAAA1", "leave_AAAAAAAAAAAA1", "forget_"])
def test_a_link_cannot_make_someone_leave_or_end_a_game(payload):
    assert read_link(payload) is None


def test_every_name_that_buttons_and_pages_have_sent_is_still_served():
    rows = {row.name for row in (*table.ACTIONS, *setting.ACTIONS)}
    routes = {*ROUTES.in_group, *ROUTES.in_private, *ROUTES.inline}
    assert rows | routes == {*Action, "stats"}
    assert set(ON_PAGE) == set(Deed)
    assert read_press("move:AAAAAAAAAAAA:3:17:rat.2") == Press(
        Action.MOVE, "A" * 12, 3, 17, "rat.2"
    )
