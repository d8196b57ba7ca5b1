"""What a bot is told of a group's members, threads and upgrade, as the library reads it."""

import pytest
from telegram.error import BadRequest, ChatMigrated


@pytest.fixture
def supergroup(tg, ann, bob):
    supergroup = tg.add_group("Club", [ann, bob], supergroup=True)
    tg.add_bot(supergroup)
    tg.updates.clear()
    return supergroup


async def test_what_binds_all_members_binds_a_bot_until_it_is_an_admin(tg, bot, supergroup, news):
    supergroup.members_may_post = False
    with pytest.raises(BadRequest, match="ot enough rights"):
        await bot.send_message(supergroup.id, "Hello")
    tg.promote_bot(supergroup)
    await bot.send_message(supergroup.id, "Hello")
    assert [one.my_chat_member.new_chat_member.status for one in await news()] == ["administrator"]


async def test_only_an_admin_that_asks_hears_of_a_silent_ban(tg, bot, bob, supergroup, news):
    await bot.get_updates(allowed_updates=["chat_member"])
    tg.kick(bob, supergroup, announce=False)
    assert not await news()
    tg.promote_bot(supergroup)
    tg.join(bob, supergroup)
    tg.kick(bob, supergroup, announce=False)
    assert [one.chat_member.new_chat_member.status for one in await news()] == ["member", "kicked"]


async def test_only_an_admin_sees_an_anonymous_admin(tg, bot, ann, bob, supergroup):
    tg.promote(bob, supergroup, anonymous=True)
    assert (await bot.get_chat_member(supergroup.id, bob.id)).status == "left"
    assert [one.user.id for one in await bot.get_chat_administrators(supergroup.id)] == [ann.id]
    tg.promote_bot(supergroup)
    assert (await bot.get_chat_member(supergroup.id, bob.id)).is_anonymous


async def test_only_a_reply_reaches_the_comments(tg, bot, supergroup):
    post = tg.post_in_channel(supergroup, "News")
    outside = await bot.send_message(supergroup.id, "Hello", message_thread_id=post.id)
    inside = await bot.send_message(supergroup.id, "Hello", reply_to_message_id=post.id)
    assert (outside.message_thread_id, inside.message_thread_id) == (None, post.id)
    assert inside.reply_to_message.is_automatic_forward and not inside.is_topic_message


async def test_an_upgraded_group_allows_edits_and_nothing_else(tg, bot, ann, group, news):
    old = await bot.send_message(group.id, "Hello")
    supergroup = tg.migrate(group, joined_after=0)
    joined = (await news())[0].my_chat_member
    assert (joined.chat.id, joined.old_chat_member.status) == (supergroup.id, "left")
    await old.edit_text("Goodbye")
    for call in (
        old.delete(),
        bot.delete_messages(group.id, [old.id]),
        bot.get_chat_member(group.id, ann.id),
        bot.get_chat_administrators(group.id),
    ):
        with pytest.raises(ChatMigrated):
            await call
