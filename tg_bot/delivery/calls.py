"""Our screens as Bot API calls."""

import logging
from typing import Any

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    LinkPreviewOptions,
    Message,
)
from telegram.error import TelegramError

from tg_bot.content import Answer, Drawn, Keyboard, Screen
from tg_bot.store.posts import Post

MAX_ANSWER = 200

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

log = logging.getLogger(__name__)

File = bytes | str  # its content, or the id under which Telegram has it


async def send(bot: Bot, post: Post, drawn: Drawn, file: File | None) -> Message:
    html = drawn.screen.html
    options = _look(drawn.screen)
    options.update(message_thread_id=post.topic, disable_notification=post.silent)
    if file is None:
        return await bot.send_message(post.chat, html, link_preview_options=_NO_PREVIEW, **options)
    if name := drawn.attachment and drawn.attachment.file_name:
        return await bot.send_document(post.chat, file, html, filename=name, **options)
    return await bot.send_photo(post.chat, file, html, filename="picture.jpg", **options)


async def edit(bot: Bot, chat: int, message: int, screen: Screen, photo: File | None) -> None:
    if photo is None:
        await bot.edit_message_text(
            screen.html, chat, message, link_preview_options=_NO_PREVIEW, **_look(screen)
        )
    else:
        media = InputMediaPhoto(photo, screen.html, "HTML", filename="picture.jpg")
        await bot.edit_message_media(media, chat, message, reply_markup=markup(screen.keyboard))


async def answer(bot: Bot, query: str, answer: Answer) -> None:
    """Tried once: the tap counts anyway, and a late answer is refused."""
    text = answer.text and answer.text[:MAX_ANSWER]
    try:
        await bot.answer_callback_query(query, text, answer.pop_up or None, answer.url)
    except TelegramError as error:
        log.debug("a tap went unanswered", extra={"cause": error.message})


def markup(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(b.text, b.url, b.data, style=b.style) for b in row]
        for row in keyboard
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _look(screen: Screen) -> dict[str, Any]:
    return {"parse_mode": "HTML", "reply_markup": markup(screen.keyboard)}
