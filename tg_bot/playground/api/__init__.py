"""The Bot API's methods, each a function of the world and the call's parameters."""

from collections.abc import Callable
from functools import partial

from ..errors import Refusal
from ..world import World
from . import inline, lookups, profile, receiving, sending
from .params import Params

Method = Callable[[World, Params], object]

_METHODS: dict[str, Method] = {
    "getUpdates": receiving.get_updates,
    "setWebhook": receiving.set_webhook,
    "deleteWebhook": receiving.delete_webhook,
    "getWebhookInfo": receiving.get_webhook_info,
    "sendMessage": sending.send,
    "sendPhoto": partial(sending.send, kind="photo"),
    "sendDocument": partial(sending.send, kind="document"),
    "editMessageText": sending.edit_text,
    "editMessageCaption": sending.edit_caption,
    "editMessageMedia": sending.edit_media,
    "editMessageReplyMarkup": sending.edit_reply_markup,
    "deleteMessage": sending.delete_message,
    "deleteMessages": sending.delete_messages,
    "answerCallbackQuery": sending.answer_callback_query,
    "answerInlineQuery": inline.answer_inline_query,
    "getChatMember": lookups.get_chat_member,
    "getChatAdministrators": lookups.get_chat_administrators,
    "getMe": profile.get_me,
    "setMySettings": profile.set_settings,
    "setMyCommands": profile.set_commands,
    "setMyDescription": profile.set_description,
    "setMyShortDescription": profile.set_short_description,
}
_BY_LOWER_NAME = {name.lower(): method for name, method in _METHODS.items()}


def find_method(name: str) -> Method:
    if method := _BY_LOWER_NAME.get(name.lower()):
        return method
    raise Refusal(404, "Not Found")
