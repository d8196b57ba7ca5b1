import io
import json

import pytest

from tests.support.driver import buttons, having, saying
from tests.support.servers import http, refusing_writes
from tests.support.terminal import complaint
from tg_bot.bot_api.intake.updates import MAX_BYTES
from tg_bot.bot_api.intake.webhook import SECRET_HEADER


@pytest.fixture
def post(webhook):
    async def post(body, secret=webhook["webhook_secret"]):
        headers = {SECRET_HEADER: secret} if secret else {}
        data = io.BytesIO(body) if isinstance(body, bytes) else body
        return (await http("POST", webhook["port"], "/hook", data=data, headers=headers))[0]

    return post


def help_from(tg, person):
    """The body of an update that the stand-in does not deliver itself."""
    tg.updates.hold()
    tg.say(person, person.chat, "/help")
    tg.updates.release()
    [update] = tg.updates.peek(1)
    tg.updates.clear()
    return json.dumps(update.body).encode()


@pytest.mark.slow
async def test_a_whole_game_comes_through_it(start_bot, tg, webhook):
    play = await start_bot(**webhook)
    group, people = await play.game()
    await play.play_out(people)
    assert having(group, "🔁")
    assert tg.webhook.registration.secret == webhook["webhook_secret"]
    assert not tg.counts["getUpdates"]


async def test_only_the_right_secret_is_heard(start_bot, tg, webhook, post):
    play, person = await start_bot(**webhook), tg.add_person("Ann")
    update = help_from(tg, person)
    for secret in (None, "wrong", "s3cre", "s3cret2", "sécret"):
        assert await post(update, secret) == 403
    await play.settle()
    assert not saying(person.chat, "/rules")

    assert await post(update) == 200
    await play.settle()
    assert saying(person.chat, "/rules")


async def test_an_update_is_confirmed_only_once_redis_has_it(
    start_bot, tg, webhook, post, redis_server
):
    play, person = await start_bot(**webhook), tg.add_person("Ann")
    update = help_from(tg, person)
    with refusing_writes(redis_server):
        assert await post(update) == 503
    assert (await post(update), await post(update)) == (200, 200)
    await play.settle()
    assert len(saying(person.chat, "/rules")) == 1


async def test_a_bad_body_is_refused_and_the_bot_goes_on(start_bot, webhook, post):
    async def in_chunks():
        for _ in range(10):
            yield b" " * (MAX_BYTES // 4)

    play = await start_bot(**webhook)
    nested = b'{"update_id": 1, "message": %s%s}' % (b"[" * 40, b"]" * 40)
    malformed = (b"", b"{", b"\xff\xfe\xfd", b"[]", b"null", b'{"update_id": "1"}')
    for body in (*malformed, nested, b"[" * 200_000, b'{"update_id": %s}' % (b"9" * 9999)):
        assert await post(body) == 400, body[:40]
    assert await post(b" " * (MAX_BYTES + 1)) == 413
    assert await post(in_chunks()) == 413
    [person] = await play.people(1)
    assert having(person.chat, "🤖")


@pytest.mark.slow
async def test_switching_from_polling_and_back_loses_no_tap(start_bot, tg, webhook):
    play = await start_bot()
    group, people = await play.game()
    for number, intake in enumerate((webhook, {})):
        await play.arrange(group, hands={number: "dog bone apple cheese umbrella"})
        await start_bot.stop()
        turn = having(people[number].chat, "🎒")
        tg.tap(people[number], turn, buttons(turn, "🎒")[0])

        play = await start_bot(**intake)
        await play.settle()
        assert play.on_turn(people) is people[number + 1]
        assert bool(tg.webhook.registration) == bool(intake)


@pytest.mark.slow
async def test_a_url_that_telegram_refuses_is_a_bad_start(tmp_path, settings, webhook):
    without_tls = webhook | {"webhook_url": "http://bot.invalid/hook"}
    line = await complaint(tmp_path, **settings | without_tls)
    assert "Telegram refuses WEBHOOK_URL" in line
    assert "https" in line
