"""What people say and tap, and how much of it reaches the bot."""

import secrets

from . import wire
from .chats import Button, Chat, Message, Person, Tap
from .links import parse_bot_link
from .markup import parse_plain
from .membership import Membership

ANONYMOUS_ADMIN = Person(1087968824, "Group", None, "GroupAnonymousBot", None, is_bot=True)
CHANNEL_AUTHOR = Person(136817688, "Channel", None, "Channel_Bot", None, is_bot=True)
TELEGRAM = Person(777000, "Telegram", language=None)
SOME_CHANNEL = Chat(-1_001_000_000_001, "A channel", "channel")


class Conversation(Membership):
    def say(
        self,
        person: Person,
        chat: Chat,
        text: str,
        topic: int | None = None,
        reply_to: Message | None = None,
        anonymous: bool = False,
        as_channel: bool = False,
    ) -> Message:
        if chat.kind == "private":
            self._open_private_chat(person, chat)
        message = Message(
            id=chat.next_message_id(),
            chat=chat,
            sender=person,
            date=self.clock.now(),
            content=parse_plain(text),
            html=text,
            topic=reply_to.topic if reply_to else topic,
            reply_to=reply_to,
        )
        if anonymous:
            message.sender, message.sender_chat = ANONYMOUS_ADMIN, chat
        elif as_channel:
            message.sender, message.sender_chat = CHANNEL_AUTHOR, SOME_CHANNEL
        self._tell_bot("message", message)
        self.show(message, "send")
        return message

    def post_in_channel(self, group: Chat, text: str) -> Message:
        """The post as it reaches the channel's discussion group. To comment, reply to it."""
        post = Message(
            group.next_message_id(), group, TELEGRAM, self.clock.now(), parse_plain(text), text
        )
        post.sender_chat, post.automatic_forward = SOME_CHANNEL, True
        self._tell_bot("message", post)
        self.show(post, "send")
        return post

    def pin(self, person: Person, message: Message) -> None:
        pinned = wire.message(message, self.people, nested=True)
        self._announce(message.chat, person, pinned_message=pinned)

    def edit_text(self, message: Message, text: str) -> None:
        """A person edits their own message."""
        message.content, message.html = parse_plain(text), text
        message.edit_date = self.clock.now()
        self._tell_bot("edited_message", message)
        self.show(message, "edit")

    def delete(self, message: Message) -> None:
        """A person deletes a message. No update tells the bot."""
        if live := message.chat.live.get(message.id):
            self.show(live, "delete")

    def tap(self, person: Person, message: Message, button: Button | str) -> Tap:
        """Tap a button, or send any callback data at all, as a modified client can."""
        data = button.data if isinstance(button, Button) else button
        if data is None:
            raise ValueError(f"{button} sends no callback: use open_link or launch_url")
        chat = message.chat
        live = chat.live.get(message.id)
        tap = Tap(str(secrets.randbits(63)), self.clock.now())
        self.unanswered_taps[tap.id] = tap
        query: wire.Json = {
            "id": tap.id,
            "from": wire.user(person),
            "chat_instance": str(chat.id),
            "data": data,
        }
        if message.inline_id:
            query["inline_message_id"] = message.inline_id
        elif live:
            query["message"] = wire.message(live, self.people)
        else:
            query["message"] = {"message_id": message.id, "chat": wire.chat(chat), "date": 0}
        tap.update_id = self.updates.offer("callback_query", query, chat.id)
        return tap

    def open_link(self, person: Person, url: str, group: Chat | None = None) -> Message | None:
        """Follow a link to the bot and press Start, or pick `group` for a `?startgroup` link."""
        link = parse_bot_link(url, self.bot_username)
        if link is None:
            raise ValueError(f"{url} does not lead to @{self.bot_username}")
        if link.action == "start":
            return self.say(person, person.chat, f"/start {link.payload}")
        if link.action == "startgroup" and group:
            if not group.has_bot:
                self.add_bot(group, by=person)
            if link.payload:
                return self.say(person, group, f"/start@{self.bot_username} {link.payload}")
        return None

    def allow_writing(self, person: Person) -> None:
        """They agree to a Mini App's request that the bot may write to them."""
        self._open_private_chat(person, person.chat)
        self._announce(person.chat, person, write_access_allowed={"from_request": True})
        self.changed()

    def _open_private_chat(self, person: Person, chat: Chat) -> None:
        if chat is not person.chat:
            raise ValueError(f"{person.first_name} cannot write in {chat}")
        if chat.bot_status == "kicked":
            self.unblock(person)  # an app offers no way to write without unblocking
        chat.bot_status = "member"

    def _tell_bot(self, kind: str, message: Message) -> None:
        if message.chat.has_bot and _passes_privacy_mode(message):
            body = wire.message(message, self.people)
            message.update_id = self.updates.offer(kind, body, message.chat.id)


def _passes_privacy_mode(message: Message) -> bool:
    if message.chat.kind == "private" or message.chat.bot_is_admin:
        return True
    if message.reply_to and message.reply_to.from_bot:
        return True
    # A command for another bot passes too: a bot that someone makes an admin will meet those.
    return any((one.kind, one.start) == ("bot_command", 0) for one in message.content.entities)
