"""A chat as the JSON from which the page draws it."""

from collections import deque
from dataclasses import asdict

from ..chats import Chat, Message, Person
from ..files import File
from ..markup import Entity, RichText
from ..wire import Json, present
from .crowd import Cast

SHOWN_MESSAGES = 150


def describe_chat(cast: Cast, chat: Chat, readers: list[Person]) -> Json:
    """`readers` are those in whose name the page may write in the group."""
    profile, person = cast.tg.profile, chat.person
    return present(
        id=chat.id,
        title=_full_name(person) if person else chat.title,
        private=person is not None,
        language=person and person.language,
        selfPlaying=person and cast.crowd.plays_for(person),
        lacksBot=chat is cast.elsewhere,
        opened=chat.has_bot or person is None,
        description=person and profile.description(person),
        menus={
            reader.id: [asdict(command) for command in profile.menu(reader, chat)]
            for reader in ([person] if person else readers if chat.has_bot else [])
        },
        messages=[_describe_message(message) for message in chat.messages[-SHOWN_MESSAGES:]],
    )


def describe_crowd(cast: Cast) -> list[Json]:
    return [{"id": person.id, "title": _full_name(person)} for person in cast.crowd.members]


def _describe_message(message: Message) -> Json:
    return present(
        id=message.id,
        sender=message.sender.id,
        senderName=_full_name(message.sender),
        fromBot=message.from_bot,
        viaBot=message.inline_id is not None,
        silent=message.silent,
        date=int(message.date),
        spans=spans(message.content),
        file=message.file and _describe_file(message.file),
        keyboard=[[present(**asdict(button)) for button in row] for row in message.keyboard],
    )


def _describe_file(file: File) -> Json:
    return {
        "kind": file.kind,
        "url": f"files/{file.kind}/{file.id}",
        "name": file.name,
        "bytes": len(file.content),
        "width": file.width,
        "height": file.height,
    }


def _full_name(person: Person) -> str:
    return " ".join(filter(None, (person.first_name, person.last_name)))


def spans(content: RichText) -> list[str | Json]:
    """Plain strings, and `{kind, url, unix, format, children}` for each styled stretch."""
    # Of two that cover the same text, what can be tapped goes inside.
    entities = sorted(
        content.entities,
        key=lambda entity: (entity.start, -entity.end, entity.kind == "bot_command"),
    )
    return _between(content.text, 0, len(content.text), deque(entities), in_link=False)


def _between(
    text: str, start: int, end: int, entities: deque[Entity], *, in_link: bool
) -> list[str | Json]:
    nodes: list[str | Json] = []
    while entities and entities[0].start < end:
        entity = entities.popleft()
        is_link = entity.kind in ("text_link", "url", "bot_command")
        if is_link and in_link:
            continue
        stop = min(entity.end, end)  # a command or an address may run out of a tag
        children = _between(text, entity.start, stop, entities, in_link=in_link or is_link)
        nodes += [
            text[start : entity.start],
            present(
                kind=entity.kind,
                url=entity.url,
                unix=entity.unix_time,
                format=entity.time_format,
                children=children,
            ),
        ]
        start = stop
    return [node for node in (*nodes, text[start:end]) if node]
