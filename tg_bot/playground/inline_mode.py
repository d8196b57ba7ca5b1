"""Typing the bot's name in any chat, and sending one of its results. Inline feedback is off."""

import secrets

from . import wire
from .chats import Chat, InlineQuery, InlineResult, Message, Person
from .conversation import Conversation

_CHAT_TYPES = {"private": "sender", "direct": "private"}


class InlineMode(Conversation):
    def add_direct_chat(self, one: Person, other: Person) -> Chat:
        chat = self.add_group(f"{one.first_name}, {other.first_name}", [one, other])
        chat.kind = "direct"
        return chat

    def type_query(self, person: Person, chat: Chat, text: str = "") -> InlineQuery:
        query = InlineQuery(str(secrets.randbits(63)), self.clock.now(), person, chat, text)
        for owner in (person.id, None):
            until, results = self.cached_results.get((text, owner), (0, []))
            if query.at < until:
                query.results = results
        if query.results or not self.inline_mode:
            query.answered.set()
            return query
        self.unanswered_queries[query.id] = query
        update = {
            "id": query.id,
            "from": wire.user(person),
            "query": text,
            "offset": "",
            "chat_type": _CHAT_TYPES.get(chat.kind, chat.kind),
        }
        self.updates.offer("inline_query", update, person.id)
        return query

    def send_result(self, query: InlineQuery, result: InlineResult) -> Message:
        """No update tells the bot."""
        chat, id = query.chat, secrets.token_urlsafe(20)
        message = self.inline_messages[id] = Message(
            id=chat.next_message_id(),
            chat=chat,
            sender=query.person,
            date=self.clock.now(),
            content=result.content,
            html=result.html,
            from_bot=True,
            keyboard=result.keyboard,
            inline_id=id,
        )
        self.show(message, "send")
        return message
