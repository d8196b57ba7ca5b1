import hmac
import json
import time
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from init_data_py import validate_by_hash

from tg_bot.mini_app.sign_in import VALID_SECONDS, Identity, sign_in
from tg_bot.playground import StandIn

TOKEN, NOW = "123:abc", 1_800_000_000
USER = r'{"id":7,"first_name":"Ann + Б\/","language_code":"ru","photo_url":"https:\/\/t.me\/a"}'


def signed(token=TOKEN, **changes):
    fields = {"user": USER, "auth_date": NOW, "signature": "c2ln", "start_param": ""} | changes
    fields = {name: value for name, value in fields.items() if value is not None}
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    return urlencode(fields | {"hash": hmac.digest(key, text.encode(), "sha256").hex()})


def test_the_user_is_read_as_telegram_wrote_it():
    assert sign_in(signed(), TOKEN, NOW) == Identity(
        id=7, first_name="Ann + Б/", language_code="ru"
    )


def test_a_second_opinion_accepts_the_same_data():
    tg = StandIn()
    data = tg.init_data(ann := tg.add_person("Ann"))
    assert validate_by_hash(data, tg.token).user.id == ann.id
    assert sign_in(data, tg.token, time.time()).id == ann.id


def test_it_lasts_a_day():
    assert sign_in(signed(), TOKEN, NOW + VALID_SECONDS)
    assert not sign_in(signed(), TOKEN, NOW + VALID_SECONDS + 1)


@pytest.mark.parametrize(
    "data",
    [
        "",
        signed(token="124:abc"),
        signed().replace("%3A7%2C", "%3A8%2C"),
        signed().replace("signature=c2ln&", ""),
        signed().rpartition("&")[0],
        signed() + "é",
        urlencode({"user": '{"id":8}'}) + "&" + signed(),
        signed(user=None),
        signed(auth_date=None),
        signed(auth_date="soon"),
        signed(auth_date=NOW + 3600),
        signed(user="[]"),
        *(signed(user=json.dumps({"id": id})) for id in (0, -1, "7", True, 7.5)),
    ],
)
def test_anything_else_signs_nobody_in(data):
    assert sign_in(data, TOKEN, NOW) is None


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(0, len(signed())), st.integers(0, 3), st.text(max_size=4))
def test_no_change_to_a_field_passes(place, cut, put):
    altered = signed()[:place] + put + signed()[place + cut :]
    if sign_in(altered, TOKEN, NOW):
        assert parse_qsl(altered, True) == parse_qsl(signed(), True)
