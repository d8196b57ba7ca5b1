"""Fields come and go between versions of the Bot API. None of that stops an update."""

import random

import pytest

from tests.support.driver import having, last, saying
from tg_bot.playground.faults import Reworded

pytestmark = pytest.mark.slow

# All that it takes to say who did what, and where.
ESSENTIAL = {
    *("id", "chat", "from", "user", "text", "data", "message", "status"),
    *("old_chat_member", "new_chat_member", "left_chat_member", "migrate_from_chat_id"),
    *("reply_markup", "inline_keyboard", "callback_data"),
}
# Names that the library knows, with less in them than it expects, and names that nobody knows.
EXTRAS = {
    "forward_origin": {"type": "user"},
    "external_reply": {},
    "link_preview_options": [],
    "via_bot": {"id": 1},
    "invite_link": {"name": "x"},
    "self": 1,
    "api_kwargs": None,
    "not_invented_yet": {"deep": [{"id": None}]},
}


def garbled(value, luck, keep, share):
    if isinstance(value, list):
        return [garbled(one, luck, keep, share) for one in value]
    if not isinstance(value, dict):
        return value
    kept = (name for name in value if name in keep or luck.random() >= share)
    extras = dict(luck.sample(sorted(EXTRAS.items()), luck.randrange(3)))
    return extras | {name: garbled(value[name], luck, keep, share) for name in kept}


def garble_updates(tg, change):
    offer = tg.updates.offer
    tg.updates.offer = lambda kind, body, chat: offer(kind, change(body), chat)


async def set_aside(play):
    return await play.store.command("KEYS", f"{play.store.prefix}aside:*")


@pytest.mark.parametrize("seed", range(3))
async def test_an_evening_goes_the_same_with_fields_dropped_and_added(play, tg, seed):
    luck = random.Random(seed)

    def change(body):
        return garbled(body, luck, ESSENTIAL | {"message_id"}, share=0.5)

    garble_updates(tg, change)
    methods = ("getChatMember", "getChatAdministrators", "sendMessage", "editMessageText")
    tg.fault = lambda call: Reworded(change) if call.method in methods else None

    group, (first, second, third, fourth) = await play.game(4)
    await play.move(first)
    tg.block(first)
    tg.leave(fourth, group)
    group = tg.migrate(group, joined_after=0)
    await play.settle()
    assert play.on_turn([second, third]) is second and saying(fourth.chat, "You have left")
    tg.unblock(first)
    admin = await play.bystander(group)
    tg.promote(admin, group)
    await play.tap(admin, group, "⏸")
    await play.say(admin, group, "/pause")
    assert "Now playing" in having(group, "👀").text
    assert last(first.chat).text.startswith("🃏 Your hand")
    await play.play_out([first, second, third])
    assert "🏆" in last(group).text and not await set_aside(play)


@pytest.mark.parametrize("seed", range(3))
async def test_no_update_is_set_aside_whatever_it_lacks(play, tg, seed):
    tg.updates.offer, offer, heard = lambda *u: heard.append(u) or offer(*u), tg.updates.offer, []
    group, (ann, bob, _) = await play.game(forum=True)
    topic = tg.add_topic(group, "Cards")
    await play.move(ann)
    tg.say(ann, group, "/newgame", topic=topic, anonymous=True)
    tg.say(ann, group, "/top", reply_to=tg.post_in_channel(group, "News"))
    tg.pin(ann, last(ann.chat))
    for happen in (tg.close_topic, tg.reopen_topic):
        happen(group, topic)
    for happen in (tg.restrict_bot, tg.remove_bot, tg.add_bot, tg.promote_bot):
        happen(group)
    tg.kick(bob, group)
    tg.block(bob)
    tg.unblock(bob)
    tg.migrate(await play.group([ann]))
    between = tg.add_direct_chat(ann, bob)
    await play.send_inline(ann, between)
    await play.tap(bob, between, "✋")

    luck = random.Random(seed)
    for kind, body, chat in heard * 12:
        offer(kind, garbled(body, luck, (), share=luck.choice((0.05, 0.2, 0.5))), chat)
    await play.settle()
    assert {kind for kind, _, _ in heard} == set(tg.updates.allowed)
    assert not await set_aside(play)
