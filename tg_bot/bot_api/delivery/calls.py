"""Our screens as Bot API calls."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputMediaPhoto,
    InputTextMessageContent,
    LinkPreviewOptions,
    ReplyParameters,
    SwitchInlineQueryChosenChat,
    WebAppInfo,
)
from telegram.constants import CallbackQueryLimit, ParseMode
from telegram.error import BadRequest, TelegramError

from tg_bot.bot_api.client import result_of
from tg_bot.bot_api.fields import Fields
from tg_bot.content import Answer, Button, InlineResult, Keyboard, Rendered, Screen
from tg_bot.store.outgoing import Outgoing

PICTURE = "picture.jpg"
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

log = logging.getLogger(__name__)

File = bytes | str  # its content, or the id under which Telegram has it


@dataclass(frozen=True, slots=True)
class Sent:
    message: int  # 0 if the answer does not say: it is on screen, but out of our reach
    photo: str | None  # its file id


async def send(bot: Bot, outgoing: Outgoing, rendered: Rendered, file: File | None) -> Sent:
    chat, html = outgoing.chat, rendered.screen.html
    options: dict[str, Any] = _options(rendered.screen) | {
        "message_thread_id": outgoing.topic,
        "disable_notification": outgoing.silent,
    }
    if reply_to := outgoing.reply_to:
        options["reply_parameters"] = ReplyParameters(reply_to, allow_sending_without_reply=True)
    if file is None:
        call = bot.send_message(chat, html, link_preview_options=NO_PREVIEW, **options)
    elif name := rendered.attachment and rendered.attachment.file_name:
        call = bot.send_document(chat, file, html, filename=name, **options)
    else:
        call = bot.send_photo(chat, file, html, filename=PICTURE, **options)
    return _sent(await result_of(call))


async def edit(bot: Bot, chat: int, message: int, screen: Screen, photo: File | None) -> Sent:
    if photo is None:
        call = bot.edit_message_text(
            screen.html, chat, message, link_preview_options=NO_PREVIEW, **_options(screen)
        )
    else:
        media = InputMediaPhoto(photo, screen.html, ParseMode.HTML, filename=PICTURE)
        call = bot.edit_message_media(media, chat, message, reply_markup=_markup(screen.keyboard))
    return _sent(await result_of(call))


async def edit_inline(bot: Bot, message: str, screen: Screen) -> None:
    call = bot.edit_message_text(
        screen.html, inline_message_id=message, link_preview_options=NO_PREVIEW, **_options(screen)
    )
    await result_of(call)


async def edit_caption(bot: Bot, chat: int, message: int, screen: Screen) -> None:
    call = bot.edit_message_caption(chat, message, caption=screen.html, **_options(screen))
    await result_of(call)


async def set_buttons(bot: Bot, chat: int, message: int | None, keyboard: Keyboard) -> None:
    await result_of(bot.edit_message_reply_markup(chat, message, reply_markup=_markup(keyboard)))


async def delete(bot: Bot, chat: int, messages: list[int]) -> None:
    if len(messages) == 1:
        await result_of(bot.delete_message(chat, messages[0]))
    else:
        await result_of(bot.delete_messages(chat, messages))


async def answer(bot: Bot, query: str, answer: Answer) -> None:
    """Tried once: the tap counts anyway, and a late answer is refused."""
    text = answer.text and answer.text[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH]
    try:
        if answer.app_url:
            # Telegram promises only `?start=` here, and refuses a link that it does not take.
            with suppress(BadRequest):
                await bot.answer_callback_query(query, text, url=answer.app_url)
                return
        await bot.answer_callback_query(query, text, answer.pop_up or None, answer.url)
    except TelegramError as error:
        log.debug("a tap went unanswered", extra={"cause": error.message})


async def offer(bot: Bot, query: str, results: Sequence[InlineResult]) -> None:
    """Telegram would serve them to whoever types the same, unless it is told not to."""
    articles = [
        InlineQueryResultArticle(
            result.name,
            result.title,
            InputTextMessageContent(
                result.screen.html, ParseMode.HTML, link_preview_options=NO_PREVIEW
            ),
            _markup(result.screen.keyboard),
            description=result.description,
        )
        for result in results
    ]
    try:
        await bot.answer_inline_query(query, articles, cache_time=0, is_personal=True)
    except TelegramError as error:
        log.debug("an inline query went unanswered", extra={"cause": error.message})


def _sent(result: object) -> Sent:
    message = Fields(result)
    photo = None
    with suppress(IndexError, TypeError):  # without it the picture is only uploaded again
        photo = message.parts("photo")[-1].text("file_id") or None
    return Sent(message.number("message_id"), photo)


def _options(screen: Screen) -> dict[str, Any]:
    return {"parse_mode": ParseMode.HTML, "reply_markup": _markup(screen.keyboard)}


def _markup(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    rows = [[_button(button) for button in row] for row in keyboard]
    return InlineKeyboardMarkup(rows) if rows else None


def _button(button: Button) -> InlineKeyboardButton:
    if button.inline_query is not None:
        picker = SwitchInlineQueryChosenChat(
            button.inline_query, allow_user_chats=True, allow_group_chats=True
        )
        return InlineKeyboardButton(
            button.text, switch_inline_query_chosen_chat=picker, style=button.style
        )
    app = WebAppInfo(button.web_app) if button.web_app else None
    return InlineKeyboardButton(
        button.text, button.url, button.data, web_app=app, style=button.style
    )
