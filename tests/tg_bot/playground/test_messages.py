"""Sending, editing and deleting, and what Telegram refuses of them."""

import io

import pytest
from PIL import Image
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto
from telegram.error import BadRequest

HOUR = 3600


def keyboard(rows=1, columns=1, data="x", **fields):
    button = InlineKeyboardButton("Join", callback_data=data, **fields)
    return InlineKeyboardMarkup([[button] * columns] * rows)


def refused(words):
    return pytest.raises(BadRequest, match=f"(?i){words}")


async def test_an_edit_changes_the_message_and_the_history_keeps_both(bot, ann):
    sent = await bot.send_message(ann.id, "Your turn", reply_markup=keyboard())
    await sent.edit_text("You played")
    assert (ann.chat.messages[-1].text, ann.chat.messages[-1].buttons) == ("You played", [])
    assert [message.text for message in ann.chat.history] == ["Your turn", "You played"]


async def test_an_edit_that_changes_nothing_is_refused(bot, ann):
    sent = await bot.send_message(ann.id, "<b>Hi</b>", "HTML", reply_markup=keyboard())
    with refused("message is not modified: "):
        await sent.edit_text("<b>Hi</b> ", "HTML", reply_markup=keyboard())
    await sent.edit_reply_markup(keyboard(data="y"))


async def test_a_deleted_message_cannot_be_edited_or_deleted_again(tg, bot, ann):
    sent = await bot.send_message(ann.id, "Board")
    tg.delete(ann.chat.messages[-1])
    with refused("message to edit not found"):
        await sent.edit_text("New board")
    with refused("message to delete not found"):
        await sent.delete()


async def test_a_persons_words_in_a_group_are_not_the_bots_to_change(tg, bot, ann, group):
    said = tg.say(ann, group, "Hello")
    with refused("message can't be edited"):
        await bot.edit_message_text("Goodbye", group.id, said.id)
    with refused("message can't be deleted"):
        await bot.delete_message(group.id, said.id)


async def test_text_can_become_a_photo_but_never_the_reverse(bot, group, picture):
    sent = await bot.send_message(group.id, "Board")
    with refused("there is no caption in the message to edit"):
        await sent.edit_caption("Board!")
    await sent.edit_media(InputMediaPhoto(picture, "Ann to play"))
    assert (group.messages[-1].photo, group.messages[-1].text) == (picture, "Ann to play")
    with refused("there is no text in the message to edit"):
        await sent.edit_text("Board")


async def test_after_two_days_a_message_can_be_edited_but_not_deleted(tg, bot, group):
    first, second = [await bot.send_message(group.id, text) for text in ("One", "Two")]
    tg.clock.advance(47 * HOUR)
    await first.delete()
    tg.clock.advance(2 * HOUR)
    await second.edit_text("Still here")
    with refused("message can't be deleted"):
        await second.delete()


async def test_a_text_holds_4096_code_points_after_parsing(bot, ann):
    await bot.send_message(ann.id, f"<b>{'🧟' * 4095}&amp;</b>", "HTML")
    with refused("message is too long"):
        await bot.send_message(ann.id, "a" * 4097)


async def test_a_caption_holds_1024(bot, ann, picture):
    await bot.send_photo(ann.id, picture, "🧟" * 1024)
    with refused("message caption is too long"):
        await bot.send_photo(ann.id, picture, "a" * 1025)


async def test_a_message_with_nothing_to_read_is_refused(bot, ann):
    with refused("text must be non-empty"):
        await bot.send_message(ann.id, "<b> </b>", "HTML")


async def test_callback_data_is_measured_in_bytes(bot, ann):
    await bot.send_message(ann.id, "Lobby", reply_markup=keyboard(data="я" * 32))
    for data in ("я" * 32 + "a", ""):
        with refused("BUTTON_DATA_INVALID"):
            await bot.send_message(ann.id, "Lobby", reply_markup=keyboard(data=data))


async def test_a_keyboard_holds_8_in_a_row_and_100_in_all(bot, ann):
    for rows, columns in ((1, 8), (20, 5)):
        await bot.send_message(ann.id, "Lobby", reply_markup=keyboard(rows, columns))
    for rows, columns in ((1, 9), (101, 1)):
        with refused("reply markup is too long"):
            await bot.send_message(ann.id, "Lobby", reply_markup=keyboard(rows, columns))


async def test_a_button_has_one_of_three_styles(bot, ann):
    for style in ("primary", "success", "danger"):
        await bot.send_message(ann.id, "Lobby", reply_markup=keyboard(style=style))
        assert ann.chat.messages[-1].buttons[0].style == style
    with refused("invalid button style"):
        await bot.send_message(ann.id, "Lobby", reply_markup=keyboard(style="purple"))


async def test_a_photo_is_sent_again_by_its_id_but_not_by_another_bots(bot, ann, group, picture):
    sent = await bot.send_photo(ann.id, picture)
    await bot.send_photo(group.id, sent.photo[-1].file_id)
    assert group.messages[-1].photo == picture
    with refused("wrong file identifier/HTTP URL specified"):
        await bot.send_photo(group.id, "an-id-from-another-bot")


async def test_a_photo_must_be_a_picture_of_a_sensible_shape(bot, ann):
    ribbon = io.BytesIO()
    Image.new("RGB", (210, 10)).save(ribbon, "PNG")
    with refused("PHOTO_INVALID_DIMENSIONS"):
        await bot.send_photo(ann.id, ribbon.getvalue())
    with refused("IMAGE_PROCESS_FAILED"):
        await bot.send_photo(ann.id, b"not a picture")


async def test_a_document_keeps_its_name(bot, ann):
    await bot.send_document(ann.id, b"1. Bone", filename="партия.txt")
    assert ann.chat.messages[-1].document == ("партия.txt", b"1. Bone")


async def test_a_reply_needs_its_message_unless_told_otherwise(bot, group):
    with refused("message to be replied not found"):
        await bot.send_message(group.id, "Yes", reply_to_message_id=99)
    await bot.send_message(
        group.id, "Yes", reply_to_message_id=99, allow_sending_without_reply=True
    )


async def test_a_watcher_sees_every_change_until_it_is_stopped(tg, bot, ann):
    seen = []
    stop = tg.watch(lambda chat, message, change: seen.append((change, message.text)))
    sent = await bot.send_message(ann.id, "One")
    await sent.edit_text("Two")
    await sent.delete()
    stop()
    await bot.send_message(ann.id, "Three")
    assert seen == [("send", "One"), ("edit", "Two"), ("delete", "Two")]


async def test_many_messages_are_deleted_at_once_and_those_that_are_gone_are_skipped(bot, ann):
    ids = [(await bot.send_message(ann.id, text)).id for text in ("one", "two", "three")]
    assert await bot.delete_messages(ann.id, [*ids[:2], 999])
    assert [message.text for message in ann.chat.messages if message.from_bot] == ["three"]
    with refused("too many"):
        await bot.delete_messages(ann.id, range(1, 102))


async def test_one_message_that_is_too_old_saves_all_that_are_deleted_with_it(tg, bot, ann):
    old = await bot.send_message(ann.id, "old")
    tg.clock.advance(49 * 3600)
    new = await bot.send_message(ann.id, "new")
    with refused("can't be deleted"):
        await bot.delete_messages(ann.id, [old.id, new.id])
    assert {old.id, new.id} <= ann.chat.live.keys()


async def test_a_time_keeps_its_moment_and_format(bot, ann):
    html = '<tg-time unix="1800000000" format="{}">soon</tg-time>'
    (entity,) = (await bot.send_message(ann.id, html.format("r"), "HTML")).entities
    assert (entity.unix_time.timestamp(), entity.date_time_format) == (1_800_000_000, "r")
    with refused("invalid date format"):
        await bot.send_message(ann.id, html.format("rT"), "HTML")
