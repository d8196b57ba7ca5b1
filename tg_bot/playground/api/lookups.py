"""Questions about a chat's members."""

from .. import wire
from ..chats import Chat, Person
from ..errors import bad_request
from ..world import World
from . import permissions
from .params import Params


def get_chat_member(world: World, params: Params) -> wire.Json:
    chat = _readable_chat(world, params)
    user_id = params.number("user_id")
    if user_id == world.bot_id:
        return wire.bot_member(world.bot, chat)
    permissions.check_not_migrated(chat)
    person = world.people.get(user_id)
    if person is None:
        raise bad_request("user not found")
    return wire.member(person, "member") if person is chat.person else _as_seen(person, chat)


def get_chat_administrators(world: World, params: Params) -> list[wire.Json]:
    chat = _readable_chat(world, params)
    if chat.kind == "private":
        raise bad_request("there are no administrators in the private chat")
    permissions.check_not_migrated(chat)
    everyone = [_as_seen(world.people[user_id], chat) for user_id in chat.members]
    everyone.append(wire.bot_member(world.bot, chat))
    return [member for member in everyone if member["status"] in ("creator", "administrator")]


def _as_seen(person: Person, group: Chat) -> wire.Json:
    """Only admins see an anonymous admin."""
    is_anonymous = person.id in group.anonymous_admins
    if is_anonymous and not group.bot_is_admin:
        return wire.member(person, "left")
    return wire.member(person, group.members.get(person.id, "left"), is_anonymous)


def _readable_chat(world: World, params: Params) -> Chat:
    chat = permissions.find_chat(world, params)
    if chat.kind != "private":
        permissions.check_present(chat)
    elif chat.bot_status == "left":
        raise bad_request("chat not found")
    return chat
