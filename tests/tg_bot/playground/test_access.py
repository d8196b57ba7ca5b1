"""The chats that are closed to a bot, and the words in which it is told so."""

import pytest
from telegram.error import BadRequest, ChatMigrated, Forbidden


async def why_not(bot, chat):
    with pytest.raises(Forbidden) as refusal:
        await bot.send_message(chat.id, "Hello")
    return refusal.value.message.removeprefix("Forbidden: ")


async def test_a_bot_cannot_write_first(tg, bot, bob):
    assert await why_not(bot, bob.chat) == "bot can't initiate conversation with a user"
    tg.say(bob, bob.chat, "/start")
    await bot.send_message(bob.id, "Hello")


async def test_blocking_closes_the_chat_and_the_bot_hears_of_it(tg, bot, ann, news):
    tg.block(ann)
    assert await why_not(bot, ann.chat) == "bot was blocked by the user"
    tg.unblock(ann)
    await bot.send_message(ann.id, "Hello")
    statuses = [update.my_chat_member.new_chat_member.status for update in await news()]
    assert statuses == ["kicked", "member"]


async def test_a_deleted_account_is_found_out_only_by_writing(tg, bot, ann, news):
    tg.deactivate(ann)
    assert not await news()
    assert await why_not(bot, ann.chat) == "user is deactivated"


@pytest.mark.parametrize("kind", ["group", "supergroup"])
async def test_a_group_is_closed_before_the_bot_is_added_and_after_it_is_removed(
    tg, bot, ann, kind
):
    group = tg.add_group("Family", [ann], supergroup=kind == "supergroup")
    assert await why_not(bot, group) == f"bot is not a member of the {kind} chat"
    tg.add_bot(group)
    await bot.send_message(group.id, "Hello")
    tg.remove_bot(group)
    assert await why_not(bot, group) == f"bot was kicked from the {kind} chat"


async def test_an_unknown_chat_is_not_found(bot):
    with pytest.raises(BadRequest, match="Chat not found"):
        await bot.send_message(12345, "Hello")


async def test_a_restricted_bot_is_told_which_right_it_lacks(tg, bot, group, picture, news):
    tg.restrict_bot(group, text=True)
    await bot.send_message(group.id, "Board")
    with pytest.raises(BadRequest, match="Not enough rights to send photos to the chat"):
        await bot.send_photo(group.id, picture)
    tg.restrict_bot(group)
    with pytest.raises(BadRequest, match="Not enough rights to send text messages to the chat"):
        await bot.send_message(group.id, "Board")
    rights = [update.my_chat_member.new_chat_member.can_send_messages for update in await news()]
    assert rights == [True, False]


async def test_only_a_send_learns_that_the_group_became_a_supergroup(tg, bot, group):
    board = await bot.send_message(group.id, "Board")
    supergroup = tg.migrate(group)
    with pytest.raises(ChatMigrated) as refusal:
        await bot.send_message(group.id, "Hello")
    assert refusal.value.new_chat_id == supergroup.id
    assert tg.calls[-1].description == "Bad Request: group chat was upgraded to a supergroup chat"
    await board.edit_text("Old board")
    with pytest.raises(BadRequest, match="Message to edit not found"):
        await bot.edit_message_text("New board", supergroup.id, board.id)


async def test_a_topic_can_be_closed_reopened_and_deleted(tg, bot, ann):
    forum = tg.add_group("Club", [ann], forum=True)
    tg.add_bot(forum)
    games = tg.add_topic(forum, "Games")
    tg.close_topic(forum, games)
    with pytest.raises(BadRequest, match=r"(?i)TOPIC_CLOSED"):
        await bot.send_message(forum.id, "Board", message_thread_id=games)
    tg.reopen_topic(forum, games)
    assert (await bot.send_message(forum.id, "Board", message_thread_id=games)).is_topic_message
    tg.delete_topic(forum, games)
    assert forum.messages == []
    for thread in (games, 1):
        with pytest.raises(BadRequest, match="Message thread not found"):
            await bot.send_message(forum.id, "Board", message_thread_id=thread)


async def test_the_bot_can_ask_who_is_an_admin(tg, bot, ann, bob, group):
    async def status_of_bob():
        return (await bot.get_chat_member(group.id, bob.id)).status

    assert await status_of_bob() == "member"
    tg.promote(bob, group)
    admins = await bot.get_chat_administrators(group.id)
    assert [admin.user.id for admin in admins] == [ann.id, bob.id]
    tg.leave(bob, group)
    assert await status_of_bob() == "left"
    tg.kick(bob, group)
    assert await status_of_bob() == "kicked"
