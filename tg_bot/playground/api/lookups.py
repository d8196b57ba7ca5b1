"""Questions about a chat and its members."""

from .. import wire
from ..chats import Chat
from ..refusals import bad_request
from ..world import World
from . import access
from .params import Params

_GIFT_TYPES = (
    "unlimited_gifts",
    "limited_gifts",
    "unique_gifts",
    "premium_subscription",
    "gifts_from_channels",
)


def get_chat(world: World, params: Params) -> wire.Json:
    return wire.chat(_readable_chat(world, params)) | {
        "accent_color_id": 0,
        "max_reaction_count": 11,
        "accepted_gift_types": dict.fromkeys(_GIFT_TYPES, False),
    }


def get_chat_member(world: World, params: Params) -> wire.Json:
    chat = _readable_chat(world, params)
    user_id = params.number("user_id")
    if user_id == world.bot_id:
        return wire.bot_member(world.bot, chat)
    person = world.people.get(user_id)
    if person is None:
        raise bad_request("user not found")
    status = "member" if person is chat.person else chat.members.get(user_id, "left")
    return wire.member(person, status)


def get_chat_administrators(world: World, params: Params) -> list[wire.Json]:
    chat = _readable_chat(world, params)
    if chat.kind == "private":
        raise bad_request("there are no administrators in the private chat")
    return [
        wire.member(world.people[user_id], status)
        for user_id, status in chat.members.items()
        if status in ("creator", "administrator")
    ]


def _readable_chat(world: World, params: Params) -> Chat:
    chat = access.find_chat(world, params)
    if chat.kind != "private":
        access.check_present(chat)
    elif chat.bot_status == "left":
        raise bad_request("chat not found")
    return chat
