"""Mini App buttons and links, and the initData that they open an app with."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from init_data_py import is_valid_by_hash, validate_by_hash
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo
from telegram.error import BadRequest

APP = "https://example.org/app?game=abc"


def opening(url):
    return InlineKeyboardMarkup.from_button(InlineKeyboardButton("🎮", web_app=WebAppInfo(url)))


def launched_with(url):
    return dict(parse_qsl(urlsplit(url).fragment, strict_parsing=True))


@pytest.mark.parametrize("name", ["Ann", "Аня 🧟", 'a/b & c=d+e%20 "f"'])
async def test_another_library_accepts_the_signing(tg, name):
    person = tg.add_person(name, language="ru")
    data = validate_by_hash(tg.init_data(person, "code"), tg.token)
    assert (data.user.id, data.user.first_name, data.user.language_code) == (person.id, name, "ru")
    assert data.start_param == "code"


async def test_the_hash_covers_the_escaped_slashes_and_the_signature(tg, ann):
    signed = tg.init_data(ann)
    signature = dict(parse_qsl(signed))["signature"]
    assert is_valid_by_hash(signed, tg.token)
    assert not is_valid_by_hash(signed.replace("%5C%2F", "%2F"), tg.token)
    assert not is_valid_by_hash(signed.replace(f"&signature={signature}", ""), tg.token)
    assert not is_valid_by_hash(signed, tg.token + "0")


async def test_init_data_can_be_dated(tg, ann):
    old = tg.init_data(ann, auth_date=1_700_000_000)
    assert is_valid_by_hash(old, tg.token, expires_in=0)
    assert not is_valid_by_hash(old, tg.token)


async def test_a_button_opens_its_address_and_sends_no_callback(tg, bot, ann):
    sent = await bot.send_message(ann.id, "Play", reply_markup=opening(APP))
    assert sent.reply_markup == opening(APP)
    message = ann.chat.messages[-1]
    url = tg.launch_url(ann, message.buttons[0])
    assert url.startswith(f"{APP}#")
    data = validate_by_hash(launched_with(url)["tgWebAppData"], tg.token)
    assert (data.user.id, data.start_param) == (ann.id, None)
    with pytest.raises(ValueError, match="no callback"):
        tg.tap(ann, message, message.buttons[0])


async def test_a_group_takes_no_such_button(bot, group):
    with pytest.raises(BadRequest, match=r"(?i)button_type_invalid"):
        await bot.send_message(group.id, "Play", reply_markup=opening(APP))
    sent = await bot.send_message(group.id, "Play")
    with pytest.raises(BadRequest, match=r"(?i)button_type_invalid"):
        await sent.edit_reply_markup(opening(APP))


async def test_plain_http_is_only_for_loopback_and_the_playground(tg, bot, ann):
    tg.main_web_app = "http://playground.test:8080/app"
    for url in ("http://127.0.0.1:1/app", "http://[::1]/app", f"{tg.main_web_app}?game=abc"):
        await bot.send_message(ann.id, "Play", reply_markup=opening(url))
        assert ann.chat.messages[-1].buttons[0].web_app == url
    for url in ("http://example.org", "http://playground.test", "example.org", "https://", ""):
        with pytest.raises(BadRequest, match=r"(?i)only https"):
            await bot.send_message(ann.id, "Play", reply_markup=opening(url))


async def test_a_startapp_link_needs_the_main_mini_app(tg, bot, bob):
    link = f"https://t.me/{tg.bot_username}?startapp="
    assert not (await bot.get_me()).has_main_web_app
    with pytest.raises(ValueError, match="no Mini App"):
        tg.launch_url(bob, link + "abc")

    tg.main_web_app = "https://example.org/app"
    assert (await bot.get_me()).has_main_web_app
    url = tg.launch_url(bob, link + "abc")
    assert url.startswith("https://example.org/app?tgWebAppStartParam=abc#")
    assert validate_by_hash(launched_with(url)["tgWebAppData"], tg.token).start_param == "abc"
    for bad in ("a.b", "a" * 513):
        with pytest.raises(ValueError, match="no Mini App"):
            tg.launch_url(bob, link + bad)


async def test_the_bot_may_write_to_someone_who_allows_it(tg, bot, bob, news):
    tg.allow_writing(bob)
    assert (await news())[0].message.write_access_allowed.from_request
    assert (await bot.send_message(bob.id, "Hello")).chat.id == bob.id
