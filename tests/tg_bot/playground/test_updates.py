"""Polling, and the webhook that excludes it."""

import asyncio
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from hypothesis import example, given, settings
from hypothesis import strategies as st
from telegram.error import BadRequest, Conflict

from tg_bot.playground.clock import Clock
from tg_bot.playground.update_queue import UpdateQueue


def texts(updates):
    return [update.message.text for update in updates]


async def start_polling(tg, bot):
    poll = asyncio.create_task(bot.get_updates(timeout=30))
    await tg.until(lambda: tg.calls[-1].method == "getUpdates")
    return poll


@pytest.fixture
async def hook():
    """A webhook that answers with each of `statuses` in turn, and then with 200."""

    async def receive(request):
        hook.posts.append((await request.json())["message"]["text"])
        hook.secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token")
        return web.Response(status=hook.statuses.pop(0) if hook.statuses else 200)

    async with RawTestServer(receive) as server:
        hook = SimpleNamespace(url=str(server.make_url("/hook")), posts=[], statuses=[])
        yield hook


async def test_an_update_waits_until_an_offset_confirms_it(tg, bot, ann):
    first, _ = [tg.say(ann, ann.chat, text) for text in ("one", "two")]
    assert texts(await bot.get_updates()) == texts(await bot.get_updates()) == ["one", "two"]
    assert texts(await bot.get_updates(offset=first.update_id + 1)) == ["two"]
    assert len(tg.updates) == 1


async def test_a_long_poll_returns_when_someone_speaks(tg, bot, ann):
    poll = await start_polling(tg, bot)
    tg.say(ann, ann.chat, "Hello")
    assert texts(await poll) == ["Hello"]


async def test_a_second_poller_ends_the_first(tg, bot, connect):
    poll = await start_polling(tg, bot)
    async with connect(tg) as second:
        await second.get_updates()
    with pytest.raises(Conflict, match="terminated by other getUpdates request"):
        await poll


async def test_taps_wait_150_seconds_and_messages_a_day(tg, bot, ann):
    await bot.send_message(ann.id, "Your turn")
    tg.tap(ann, ann.chat.messages[-1], "play")
    tg.say(ann, ann.chat, "/hand")
    tg.clock.advance(100)
    assert len(await bot.get_updates()) == 2
    tg.clock.advance(51)
    assert texts(await bot.get_updates()) == ["/hand"]
    tg.clock.advance(24 * 3600)
    assert not await bot.get_updates()


async def test_leaving_out_allowed_updates_keeps_the_last_choice(tg, bot, ann):
    await bot.get_updates(allowed_updates=["message"])
    await bot.get_updates()
    tg.block(ann)
    assert not await bot.get_updates()


async def test_ids_that_start_again_lower_are_not_lost_to_an_old_offset(tg, bot, ann, news):
    before = tg.say(ann, ann.chat, "before")
    await news()
    tg.updates.renumber(7)
    tg.say(ann, ann.chat, "after")
    (update,) = await bot.get_updates(offset=before.update_id + 1)
    assert (update.update_id, update.message.text) == (7, "after")
    assert not await bot.get_updates(offset=8)


async def test_a_new_offset_confirms_what_waited_from_before_the_ids_started_again(tg, bot, ann):
    """Or a busy bot, whose every batch ends with a new id, would get them with each poll."""
    tg.say(ann, ann.chat, "before")
    tg.updates.renumber(7)
    tg.say(ann, ann.chat, "after")
    assert texts(await bot.get_updates()) == ["before", "after"]
    tg.say(ann, ann.chat, "later")
    assert texts(await bot.get_updates(offset=8)) == ["later"]


async def test_a_poll_with_no_offset_confirms_nothing_after_the_ids_start_again(tg, bot, ann):
    tg.say(ann, ann.chat, "before")
    await bot.get_updates()  # by a bot that is killed before it stores them
    tg.updates.renumber(7)
    assert texts(await bot.get_updates()) == ["before"]


async def test_an_update_can_come_twice(tg, bot, ann, news):
    said = tg.say(ann, ann.chat, "once")
    await news()
    tg.updates.repeat(said.update_id)
    assert texts(await bot.get_updates(offset=said.update_id + 1)) == ["once"]
    assert not await bot.get_updates(offset=said.update_id + 1)


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(["new", "repeat", "renumber", "poll", "lost poll"]), max_size=30))
@example(["new", "poll", "new", "repeat", "lost poll"])
def test_a_poller_gets_every_update_whichever_answers_are_lost(steps):
    queue, sent, received, offset = UpdateQueue(Clock()), [], set(), None

    async def poll():
        if offset:
            queue.confirm(offset)
        return [update["update_id"] for update in await queue.poll(100, timeout=0)]

    async def run():
        nonlocal offset
        for number, step in enumerate([*steps, *["poll"] * (len(steps) + 1)]):
            if step == "new":
                sent.append(queue.push({}))
            elif step == "repeat" and received:
                queue.repeat(max(received))
            elif step == "renumber":
                queue.renumber(10_000 - 100 * number)
            elif step == "lost poll":
                await poll()
            elif step == "poll":
                ids = await poll()
                received.update(ids)
                offset = ids[-1] + 1 if ids else None

    asyncio.run(run())
    assert (received, len(queue)) == (set(sent), 0)


async def test_held_updates_come_in_one_burst(tg, bot, ann):
    tg.updates.hold()
    for text in ("one", "two"):
        tg.say(ann, ann.chat, text)
    assert not await bot.get_updates()
    tg.updates.release()
    assert texts(await bot.get_updates()) == ["one", "two"]


async def test_polling_is_refused_while_a_webhook_is_set(bot, hook):
    await bot.set_webhook(hook.url)
    assert (await bot.get_webhook_info()).url == hook.url
    with pytest.raises(Conflict, match="can't use getUpdates method while webhook is active"):
        await bot.get_updates()
    await bot.delete_webhook()
    await bot.get_updates()


async def test_a_webhook_is_tried_again_until_it_takes_the_update(tg, bot, ann, hook):
    hook.statuses = [503]
    await bot.set_webhook(hook.url, secret_token="s3cret")
    for text in ("one", "two"):
        tg.say(ann, ann.chat, text)
    await tg.until(lambda: len(tg.updates) == 0)
    assert (hook.posts, hook.secret) == (["one", "one", "two"], "s3cret")
    assert "503" in (await bot.get_webhook_info()).last_error_message


async def test_a_webhooks_secret_has_a_small_alphabet(bot, hook):
    with pytest.raises(BadRequest, match="unallowed characters"):
        await bot.set_webhook(hook.url, secret_token="two words")
