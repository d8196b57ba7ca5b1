"""Whether the bot may look into a chat, change its messages there, or post."""

from ..chats import Chat
from ..errors import bad_request, forbidden
from ..files import FileKind
from ..world import World
from .params import Params


def find_chat(world: World, params: Params) -> Chat:
    if not params.text("chat_id"):
        raise bad_request("chat_id is empty")
    if chat := world.chats.get(params.number("chat_id")):
        return chat
    raise bad_request("chat not found")


def check_present(chat: Chat) -> None:
    """Refuse a chat that is closed to the bot."""
    if chat.person:
        if chat.person.deactivated:
            raise forbidden("user is deactivated")
        if chat.bot_status == "kicked":
            raise forbidden("bot was blocked by the user")
        if chat.bot_status == "left":
            raise forbidden("bot can't initiate conversation with a user")
    elif chat.bot_status == "kicked":
        raise forbidden(f"bot was kicked from the {chat.kind} chat")
    elif chat.bot_status == "left":
        raise forbidden(f"bot is not a member of the {chat.kind} chat")


def check_not_migrated(chat: Chat) -> None:
    if chat.migrated_to:
        raise bad_request(
            "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to.id
        )


def check_rights(chat: Chat, kind: FileKind | None) -> None:
    allowed = chat.bot_may_send_photos if kind == "photo" else chat.bot_may_send_text
    if not (chat.bot_is_admin or (allowed and chat.members_may_post)):
        things = f"{kind}s" if kind else "text messages"
        raise bad_request(f"not enough rights to send {things} to the chat")


def find_open_topic(chat: Chat, params: Params) -> int | None:
    thread = params.number("message_thread_id")
    if not thread or not (chat.forum or chat.person):
        return None
    if thread not in chat.topics:
        raise bad_request("message thread not found")
    if chat.topics[thread] == "closed":
        raise bad_request("TOPIC_CLOSED")
    return thread
