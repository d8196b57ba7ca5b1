"""Our screens as Bot API calls.

They are plain JSON: building the library's objects for each, and for its answer, costs an eighth
of a move's CPU.
"""

import logging
from dataclasses import dataclass
from typing import Any

from telegram import Bot, InputFile, InputMediaPhoto
from telegram.error import TelegramError

from tg_bot.content import Answer, Button, Keyboard, Rendered, Screen
from tg_bot.store.outgoing import Outgoing

MAX_ANSWER = 200
PICTURE = "picture.jpg"

log = logging.getLogger(__name__)

File = bytes | str  # its content, or the id under which Telegram has it


@dataclass(frozen=True, slots=True)
class Sent:
    message: int
    photo: str | None  # its file id


async def send(bot: Bot, outgoing: Outgoing, rendered: Rendered, file: File | None) -> Sent:
    where: dict[str, Any] = {
        "chat_id": outgoing.chat,
        "message_thread_id": outgoing.topic,
        "disable_notification": outgoing.silent,
    }
    if outgoing.reply_to:
        reply = {"message_id": outgoing.reply_to, "allow_sending_without_reply": True}
        where["reply_parameters"] = reply
    if file is None:
        sent = await bot.do_api_request("sendMessage", where | _text(rendered.screen))
    elif name := rendered.attachment and rendered.attachment.file_name:
        document = {"document": _upload(file, name)}
        sent = await bot.do_api_request(
            "sendDocument", where | document | _caption(rendered.screen)
        )
    else:
        photo = {"photo": _upload(file, PICTURE)}
        sent = await bot.do_api_request("sendPhoto", where | photo | _caption(rendered.screen))
    return _sent(sent)


async def edit(bot: Bot, chat: int, message: int, screen: Screen, photo: File | None) -> Sent:
    where = {"chat_id": chat, "message_id": message}
    if photo is None:
        return _sent(await bot.do_api_request("editMessageText", where | _text(screen)))
    media = {"media": InputMediaPhoto(photo, screen.html, "HTML", filename=PICTURE)}
    return _sent(
        await bot.do_api_request("editMessageMedia", where | media | _buttons(screen.keyboard))
    )


async def edit_caption(bot: Bot, chat: int, message: int, screen: Screen) -> None:
    where = {"chat_id": chat, "message_id": message}
    await bot.do_api_request("editMessageCaption", where | _caption(screen))


async def delete(bot: Bot, chat: int, messages: list[int]) -> None:
    if len(messages) == 1:
        await bot.do_api_request("deleteMessage", {"chat_id": chat, "message_id": messages[0]})
    else:
        await bot.do_api_request("deleteMessages", {"chat_id": chat, "message_ids": messages})


async def set_buttons(bot: Bot, chat: int, message: int | None, keyboard: Keyboard) -> None:
    where = {"chat_id": chat, "message_id": message}
    await bot.do_api_request("editMessageReplyMarkup", where | _buttons(keyboard))


async def answer(bot: Bot, query: str, answer: Answer) -> None:
    """Tried once: the tap counts anyway, and a late answer is refused."""
    text = answer.text and answer.text[:MAX_ANSWER]
    try:
        await bot.answer_callback_query(query, text, answer.pop_up or None, answer.url)
    except TelegramError as error:
        log.debug("a tap went unanswered", extra={"cause": error.message})


def _sent(message: dict[str, Any]) -> Sent:
    photo = (message.get("photo") or [{}])[-1].get("file_id")
    return Sent(message["message_id"], photo)


def _text(screen: Screen) -> dict[str, Any]:
    text = {"text": screen.html, "link_preview_options": {"is_disabled": True}}
    return text | {"parse_mode": "HTML"} | _buttons(screen.keyboard)


def _caption(screen: Screen) -> dict[str, Any]:
    return {"caption": screen.html, "parse_mode": "HTML"} | _buttons(screen.keyboard)


def _buttons(keyboard: Keyboard) -> dict[str, Any]:
    rows = [[_button(button) for button in row] for row in keyboard]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


def _button(button: Button) -> dict[str, Any]:
    details: dict[str, Any] = {
        "callback_data": button.data,
        "url": button.url,
        "style": button.style,
        "web_app": button.web_app and {"url": button.web_app},
    }
    return {"text": button.text} | {name: value for name, value in details.items() if value}


def _upload(file: File, name: str) -> InputFile | str:
    return InputFile(file, name) if isinstance(file, bytes) else file
