"""A chat as the JSON from which the page draws it."""

from dataclasses import asdict

from ..chats import Chat, Message, Person
from ..files import File
from ..wire import Json, present
from .cast import Cast
from .spans import spans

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
        opened=chat.has_bot or person is None,
        description=person and profile.description(person),
        menus={
            reader.id: [asdict(command) for command in profile.menu(reader, chat)]
            for reader in ([person] if person else readers)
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
