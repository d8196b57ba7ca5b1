"""Sending, editing and deleting, and answering a tap."""

from .. import wire
from ..chats import Chat, Message
from ..errors import bad_request
from ..files import File, FileKind
from ..links import parse_bot_link
from ..markup import RichText
from ..world import World
from . import permissions
from .params import Params
from .validation import check_web_apps, read_caption, read_keyboard, read_text

DELETABLE_FOR = 48 * 3600
MAX_DELETED_AT_ONCE = 100
ANSWERABLE_FOR = 15
MAX_ANSWER = 200


def send(world: World, params: Params, kind: FileKind | None = None) -> wire.Json:
    content = read_caption(params) if kind else read_text(params)
    keyboard = read_keyboard(params)
    chat = permissions.find_chat(world, params)
    permissions.check_not_migrated(chat)
    _enter(world, chat)
    permissions.check_rights(chat, kind)
    check_web_apps(world, chat, keyboard)
    topic = permissions.find_open_topic(chat, params)
    reply_to = _replied_message(chat, params)
    file = world.files.resolve(kind, params.file(params.values.get(kind))) if kind else None
    message = Message(
        id=chat.next_message_id(),
        chat=chat,
        sender=world.bot,
        date=world.clock.now(),
        content=content,
        html=params.text("caption" if kind else "text"),
        from_bot=True,
        topic=reply_to.topic if reply_to and chat.forum and topic is None else topic,
        reply_to=reply_to,
        file=file,
        keyboard=keyboard,
        silent=params.flag("disable_notification"),
    )
    world.show(message, "send")
    return wire.message(message, world.people)


def edit_text(world: World, params: Params) -> wire.Json | bool:
    content = read_text(params)
    message = _message_to_edit(world, params)
    if message.file:
        raise bad_request("there is no text in the message to edit")
    return _edit(world, params, message, content, params.text("text"), None)


def edit_caption(world: World, params: Params) -> wire.Json | bool:
    content = read_caption(params)
    message = _message_to_edit(world, params)
    if not message.file:
        raise bad_request("there is no caption in the message to edit")
    return _edit(world, params, message, content, params.text("caption"), message.file)


def edit_media(world: World, params: Params) -> wire.Json | bool:
    media = params.nested("media")
    if media.text("type") != "photo":
        raise bad_request(f'can\'t parse InputMedia: type "{media.text("type")}" is unsupported')
    content = read_caption(media)
    message = _message_to_edit(world, params)
    permissions.check_rights(message.chat, "photo")
    file = world.files.resolve("photo", params.file(media.values.get("media")))
    return _edit(world, params, message, content, media.text("caption"), file)


def edit_reply_markup(world: World, params: Params) -> wire.Json | bool:
    message = _message_to_edit(world, params)
    return _edit(world, params, message, message.content, message.html, message.file)


def delete_message(world: World, params: Params) -> bool:
    permissions.check_not_migrated(permissions.find_chat(world, params))
    message = _find_message(world, params, "delete")
    if not _is_deletable(world, message):
        raise bad_request("message can't be deleted")
    world.show(message, "delete")
    return True


def delete_messages(world: World, params: Params) -> bool:
    """Those that are gone are skipped, but one that cannot be deleted saves them all."""
    ids = params.values.get("message_ids")
    if not ids:
        raise bad_request("message identifiers are not specified")
    if not (isinstance(ids, list) and all(isinstance(id, int) and id > 0 for id in ids)):
        raise bad_request("invalid message identifier specified")
    if len(ids) > MAX_DELETED_AT_ONCE:
        raise bad_request("too many message identifiers specified")
    chat = permissions.find_chat(world, params)
    permissions.check_not_migrated(chat)
    _enter(world, chat)
    messages = [chat.live[id] for id in dict.fromkeys(ids) if id in chat.live]
    if not all(_is_deletable(world, message) for message in messages):
        raise bad_request("message can't be deleted for everyone")
    for message in messages:
        world.show(message, "delete")
    return True


def _is_deletable(world: World, message: Message) -> bool:
    is_recent = world.clock.now() - message.date <= DELETABLE_FOR
    return is_recent and (message.from_bot or message.chat.kind == "private")


def _edit(
    world: World, params: Params, message: Message, content: RichText, html: str, file: File | None
) -> wire.Json | bool:
    keyboard = read_keyboard(params)  # an edit that names no buttons takes them away
    check_web_apps(world, None if message.inline_id else message.chat, keyboard)
    same_file = (file and file.id) == (message.file and message.file.id)
    if same_file and content == message.content and keyboard == message.keyboard:
        raise bad_request(
            "message is not modified: specified new message content and reply markup are exactly "
            "the same as a current content and reply markup of the message"
        )
    message.content, message.html, message.file, message.keyboard = content, html, file, keyboard
    message.edit_date = world.clock.now()
    world.show(message, "edit")
    return bool(message.inline_id) or wire.message(message, world.people)


def _enter(world: World, chat: Chat) -> None:
    permissions.check_present(chat)
    _count_towards_limits(world, chat)


def _count_towards_limits(world: World, chat: Chat) -> None:
    if world.flood_gate:
        world.flood_gate.admit(chat, world.clock.now())


def _find_message(world: World, params: Params, verb: str) -> Message:
    chat = permissions.find_chat(world, params)
    _enter(world, chat)
    if message := chat.live.get(params.number("message_id")):
        return message
    raise bad_request(f"message to {verb} not found")


def _message_to_edit(world: World, params: Params) -> Message:
    if params.text("inline_message_id"):
        return _inline_message(world, params)
    message = _find_message(world, params, "edit")
    if not message.from_bot or message.inline_id:
        raise bad_request("message can't be edited")
    return message


def _inline_message(world: World, params: Params) -> Message:
    message = world.inline_messages.get(params.text("inline_message_id"))
    if message is None or message.deleted:
        raise bad_request("MESSAGE_ID_INVALID")
    _count_towards_limits(world, message.chat)
    return message


def _replied_message(chat: Chat, params: Params) -> Message | None:
    reply = params.nested("reply_parameters")
    message_id = reply.number("message_id")
    optional = reply.flag("allow_sending_without_reply")
    if message_id and message_id not in chat.live and not optional:
        raise bad_request("message to be replied not found")
    return chat.live.get(message_id)


def answer_callback_query(world: World, params: Params) -> bool:
    tap = world.unanswered_taps.get(params.text("callback_query_id"))
    if tap is None or world.clock.now() - tap.at > ANSWERABLE_FOR:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    text, url = params.text("text"), params.text("url")
    if len(text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    if url:
        link = parse_bot_link(url, world.bot_username)
        allowed = ("start",) if world.is_old_server else ("start", "startapp")
        if link is None or link.action not in allowed:
            raise bad_request("URL_INVALID")
    del world.unanswered_taps[tap.id]
    tap.text, tap.alert, tap.url = text or None, params.flag("show_alert"), url or None
    tap.answered.set()
    return True
