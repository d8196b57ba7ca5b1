"""The Bot API's methods, each a function of the world and the call's parameters."""

from collections.abc import Callable

from ..refusals import Refusal
from ..world import World
from . import delivery, lookups, messages, profile, taps
from .params import Params

Method = Callable[[World, Params], object]

_METHODS: dict[str, Method] = {
    "getUpdates": delivery.get_updates,
    "setWebhook": delivery.set_webhook,
    "deleteWebhook": delivery.delete_webhook,
    "getWebhookInfo": delivery.get_webhook_info,
    "sendMessage": messages.send_message,
    "sendPhoto": messages.send_photo,
    "sendDocument": messages.send_document,
    "editMessageText": messages.edit_text,
    "editMessageCaption": messages.edit_caption,
    "editMessageMedia": messages.edit_media,
    "editMessageReplyMarkup": messages.edit_reply_markup,
    "deleteMessage": messages.delete_message,
    "deleteMessages": messages.delete_messages,
    "answerCallbackQuery": taps.answer_callback_query,
    "getChat": lookups.get_chat,
    "getChatMember": lookups.get_chat_member,
    "getChatAdministrators": lookups.get_chat_administrators,
    "getMe": profile.get_me,
    "setMyCommands": profile.set_commands,
    "getMyCommands": profile.get_commands,
    "deleteMyCommands": profile.delete_commands,
    "setMyDescription": profile.set_description,
    "getMyDescription": profile.get_description,
    "setMyShortDescription": profile.set_short_description,
    "getMyShortDescription": profile.get_short_description,
}
_BY_LOWER_NAME = {name.lower(): method for name, method in _METHODS.items()}


def find_method(name: str) -> Method:
    if method := _BY_LOWER_NAME.get(name.lower()):
        return method
    raise Refusal(404, "Not Found")
