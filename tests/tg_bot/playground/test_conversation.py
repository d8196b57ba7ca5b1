"""What people say and tap, as it reaches the bot."""

import pytest
from telegram.error import BadRequest


@pytest.fixture
async def lobby(bot, group):
    await bot.send_message(group.id, "Lobby")
    return group.messages[-1]


async def test_privacy_mode_lets_through_only_commands_and_replies(tg, ann, group, lobby, news):
    for text in ("Hello", "Try /newgame", "/newgame"):
        tg.say(ann, group, text)
    tg.say(ann, group, "Nice", reply_to=lobby)
    assert [update.message.text for update in await news()] == ["/newgame", "Nice"]


async def test_an_edited_command_comes_again(tg, ann, group, news):
    tg.edit_text(tg.say(ann, group, "/newgam"), "/newgame")
    assert (await news())[-1].edited_message.text == "/newgame"


async def test_anonymous_admins_and_channels_hide_behind_shared_ids(tg, ann, group, news):
    tg.say(ann, group, "/join", anonymous=True)
    tg.say(ann, group, "/join", as_channel=True)
    admin, channel = [update.message for update in await news()]
    assert (admin.from_user.id, admin.sender_chat.id) == (1087968824, group.id)
    assert (channel.from_user.id, channel.sender_chat.type) == (136817688, "channel")


async def test_a_reply_in_a_supergroup_has_a_thread_that_is_no_topic(tg, ann, news):
    group = tg.add_group("Friends", [ann], supergroup=True)
    tg.add_bot(group)
    hello = tg.say(ann, group, "Hello")
    tg.say(ann, group, "/newgame", reply_to=hello)
    reply = (await news())[-1].message
    assert reply.message_thread_id == hello.id
    assert not reply.is_topic_message


async def test_the_general_topic_carries_no_thread(tg, ann, news):
    forum = tg.add_group("Club", [ann], forum=True)
    tg.add_bot(forum)
    games = tg.add_topic(forum, "Games")
    tg.say(ann, forum, "/newgame")
    tg.say(ann, forum, "/newgame", topic=games)
    assert [update.message.message_thread_id for update in (await news())[-2:]] == [None, games]


@pytest.mark.parametrize("first", ["old", "new"])
async def test_a_migration_is_announced_in_both_chats_in_either_order(tg, group, news, first):
    supergroup = tg.migrate(group, first=first)
    notices = [update.message for update in await news()]
    old, new = notices if first == "old" else reversed(notices)
    assert (old.migrate_to_chat_id, new.migrate_from_chat_id) == (supergroup.id, group.id)


async def test_a_tap_carries_any_data_and_is_answered_once(tg, bob, lobby, news):
    tap = tg.tap(bob, lobby, "forged")
    query = (await news())[0].callback_query
    assert (query.data, query.from_user.id, query.message.id) == ("forged", bob.id, lobby.id)
    await query.answer("Not your turn", show_alert=True)
    assert (tap.answered.is_set(), tap.text, tap.alert) == (True, "Not your turn", True)
    with pytest.raises(BadRequest, match="query id is invalid"):
        await query.answer()


async def test_a_tap_answered_late_still_reached_the_bot(tg, ann, lobby, news):
    tg.tap(ann, lobby, "join")
    tg.clock.advance(16)
    with pytest.raises(BadRequest, match="Query is too old and response timeout expired"):
        await (await news())[0].callback_query.answer()


async def test_an_answer_holds_200_characters(tg, bot, ann, lobby):
    tap = tg.tap(ann, lobby, "hand")
    with pytest.raises(BadRequest, match=r"(?i)MESSAGE_TOO_LONG"):
        await bot.answer_callback_query(tap.id, "a" * 201)
    await bot.answer_callback_query(tap.id, "🧟" * 200)


async def test_a_tap_on_a_deleted_message_is_inaccessible(tg, ann, lobby, news):
    tg.delete(lobby)
    tg.tap(ann, lobby, "join")
    assert not (await news())[0].callback_query.message.is_accessible


async def test_an_answer_may_link_only_to_the_bots_own_start(tg, bot, bob, lobby, news):
    tap = tg.tap(bob, lobby, "join")
    for url in ("https://example.org", "t.me/other_bot?start=a", f"{bot.link}?start={'a' * 65}"):
        with pytest.raises(BadRequest, match=r"(?i)URL_INVALID"):
            await bot.answer_callback_query(tap.id, url=url)
    await bot.answer_callback_query(tap.id, url=f"{bot.link}?start=seat-1")
    tg.open_link(bob, tap.url)
    assert (await news())[-1].message.text == "/start seat-1"


async def test_a_startgroup_link_adds_the_bot(tg, bot, ann, news):
    group = tg.add_group("Friends", [ann])
    tg.open_link(ann, f"{bot.link}?startgroup=play", group)
    added, notice, command = await news()
    assert added.my_chat_member.new_chat_member.status == "member"
    assert notice.message.new_chat_members[0].id == bot.id
    assert command.message.text == f"/start@{bot.username} play"
