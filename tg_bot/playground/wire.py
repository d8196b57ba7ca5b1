"""People, chats and messages as the Bot API's JSON objects."""

from collections.abc import Mapping
from inspect import signature
from typing import Any

from telegram import ChatMemberAdministrator, ChatMemberRestricted

from .chats import Button, Chat, Message, Person, Status
from .files import File
from .markup import Entity

Json = dict[str, Any]

_ADMIN_RIGHTS, _RIGHTS_LOST_WHEN_RESTRICTED = (
    [name for name in signature(kind).parameters if name.startswith("can_")]
    for kind in (ChatMemberAdministrator, ChatMemberRestricted)
)


def present(**fields: object) -> Json:
    """The Bot API leaves an optional field out; it never sends null."""
    return {name: value for name, value in fields.items() if value is not None}


def user(person: Person) -> Json:
    return present(
        id=person.id,
        is_bot=person.is_bot,
        first_name=person.first_name,
        last_name=person.last_name,
        username=person.username,
        language_code=person.language,
    )


def chat(source: Chat) -> Json:
    if person := source.person:
        return present(
            id=person.id,
            type="private",
            first_name=person.first_name,
            last_name=person.last_name,
            username=person.username,
        )
    return present(
        id=source.id, type=source.kind, title=source.title, is_forum=source.forum or None
    )


def member(person: Person, status: Status, anonymous: bool = False) -> Json:
    body: Json = {"user": user(person), "status": status}
    match status:
        case "creator":
            body["is_anonymous"] = anonymous
        case "administrator":
            body |= dict.fromkeys(_ADMIN_RIGHTS, True)
            body |= {"is_anonymous": anonymous, "can_be_edited": False}
        case "kicked":
            body["until_date"] = 0
    return body


def bot_member(bot: Person, source: Chat) -> Json:
    if source.bot_status != "member" or (source.bot_may_send_text and source.bot_may_send_photos):
        return member(bot, source.bot_status)
    return dict.fromkeys(_RIGHTS_LOST_WHEN_RESTRICTED, False) | {
        "user": user(bot),
        "status": "restricted",
        "is_member": True,
        "until_date": 0,
        "can_send_messages": source.bot_may_send_text,
        "can_send_documents": source.bot_may_send_text,
        "can_send_photos": source.bot_may_send_photos,
    }


def message(source: Message, people: Mapping[int, Person], *, nested: bool = False) -> Json:
    body = present(
        message_id=source.id,
        date=int(source.date),
        chat=chat(source.chat),
        edit_date=source.edit_date and int(source.edit_date),
        sender_chat=source.sender_chat and chat(source.sender_chat),
        is_automatic_forward=source.automatic_forward or None,
    )
    body["from"] = user(source.sender)
    body |= _thread(source)
    if source.reply_to and not nested:
        body["reply_to_message"] = message(source.reply_to, people, nested=True)
    if source.file:
        body |= _file(source.file)
    if source.text:
        body["caption" if source.file else "text"] = source.text
    if entities := _entities(source, people):
        body["caption_entities" if source.file else "entities"] = entities
    if source.keyboard:
        rows = [[_button(button) for button in row] for row in source.keyboard]
        body["reply_markup"] = {"inline_keyboard": rows}
    return body


def _thread(source: Message) -> Json:
    if source.topic is not None and source.chat.forum:
        return {"message_thread_id": source.topic, "is_topic_message": True}
    if source.reply_to and source.chat.kind == "supergroup" and not source.chat.forum:
        # A chain of replies is a thread too, though it is no topic.
        while source.reply_to:
            source = source.reply_to
        return {"message_thread_id": source.id}
    return {}


def _file(file: File) -> Json:
    body = {"file_id": file.id, "file_unique_id": file.id[:16], "file_size": len(file.content)}
    if file.kind == "photo":
        return {"photo": [body | {"width": file.width, "height": file.height}]}
    return {"document": body | {"file_name": file.name}}


def _entities(source: Message, people: Mapping[int, Person]) -> list[Json]:
    def encode(entity: Entity) -> Json:
        mentioned = people.get(entity.user_id or 0)
        return present(
            type=entity.kind,
            offset=_utf16_length(source.text[: entity.start]),
            length=_utf16_length(source.text[entity.start : entity.end]),
            url=entity.url,
            user=mentioned and user(mentioned),
            unix_time=entity.unix_time,
            date_time_format=entity.time_format,
        )

    return [
        encode(entity)
        for entity in source.content.entities
        if entity.user_id is None or entity.user_id in people
    ]


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _button(button: Button) -> Json:
    return present(
        text=button.text,
        callback_data=button.data,
        url=button.url,
        style=button.style,
        web_app=button.web_app and {"url": button.web_app},
        switch_inline_query_chosen_chat=(
            None if button.inline_query is None else {"query": button.inline_query}
        ),
    )
