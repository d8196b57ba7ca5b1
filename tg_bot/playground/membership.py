"""Who is in which chat, and how the bot hears of it."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from . import wire
from .chats import Chat, Person, Status
from .world import World

# Real ids outgrew 32 bits long ago, so ours do too.
PERSON_IDS = 5_000_000_000
GROUP_IDS = -4_000_000_000
SUPERGROUP_IDS = -1_002_000_000_000


class Membership(World):
    def add_person(
        self,
        first_name: str,
        last_name: str | None = None,
        username: str | None = None,
        language: str | None = "en",
    ) -> Person:
        person_id = PERSON_IDS + len(self.people) + 1
        person = Person(person_id, first_name, last_name, username, language)
        self.people[person.id] = person
        self.chats[person.id] = person.chat
        self.changed()
        return person

    def add_group(
        self, title: str, people: Iterable[Person], forum: bool = False, supergroup: bool = False
    ) -> Chat:
        """Make a group without the bot. The first of `people` is its creator."""
        number = len(self.chats) + 1
        if forum or supergroup:
            # Message 1 is the group's creation, which is why no topic has that id.
            group = Chat(SUPERGROUP_IDS - number, title, "supergroup", last_message_id=1)
        else:
            group = Chat(GROUP_IDS - number, title, "group")
        group.forum = forum
        for person in people:
            group.members[person.id] = "member" if group.members else "creator"
        self.chats[group.id] = group
        return group

    def add_bot(self, group: Chat, by: Person | None = None) -> None:
        by = by or self._creator(group)
        self._set_bot_status(group, by, "member")
        self._announce(group, by, new_chat_members=[wire.user(self.bot)])

    def remove_bot(self, group: Chat) -> None:
        by = self._creator(group)
        self._announce(group, by, left_chat_member=wire.user(self.bot))
        self._set_bot_status(group, by, "kicked")

    def restrict_bot(self, group: Chat, text: bool = False, photos: bool = False) -> None:
        """Set what the bot may send. With both true, the restriction is lifted."""
        before = wire.bot_member(self.bot, group)
        group.bot_may_send_text, group.bot_may_send_photos = text, photos
        self._report_bot_member(group, self._creator(group), before)

    def block(self, person: Person) -> None:
        self._set_bot_status(person.chat, person, "kicked")

    def unblock(self, person: Person) -> None:
        self._set_bot_status(person.chat, person, "member")

    def deactivate(self, person: Person) -> None:
        """Delete the account. The bot finds out only when it next writes."""
        person.deactivated = True

    def join(self, person: Person, group: Chat) -> None:
        self._set_status(group, person, person, "member")
        self._announce(group, person, new_chat_members=[wire.user(person)])

    def leave(self, person: Person, group: Chat, announce: bool = True) -> None:
        """A large group often has no service message for it."""
        self._set_status(group, person, person, "left")
        if announce:
            self._announce(group, person, left_chat_member=wire.user(person))

    def kick(self, person: Person, group: Chat, announce: bool = True) -> None:
        by = self._creator(group)
        self._set_status(group, by, person, "kicked")
        if announce:
            self._announce(group, by, left_chat_member=wire.user(person))

    def promote(self, person: Person, group: Chat, anonymous: bool = False) -> None:
        self._set_status(group, self._creator(group), person, "administrator", anonymous)

    def demote(self, person: Person, group: Chat) -> None:
        self._set_status(group, self._creator(group), person, "member")

    def promote_bot(self, group: Chat) -> None:
        """An admin is bound by no restriction, gets every message, and hears of members."""
        self._set_bot_status(group, self._creator(group), "administrator")

    def turn_topics_off(self, group: Chat) -> None:
        """Their messages stay, in the one chat. No update tells the bot."""
        group.forum = False

    def add_topic(self, group: Chat, name: str) -> int:
        if not group.forum:
            raise ValueError(f"{group} is not a forum")
        topic = group.last_message_id + 1  # the id of the message that announces it
        group.topics[topic] = "open"
        self._announce_in(group, topic, forum_topic_created={"name": name, "icon_color": 0x6FB9F0})
        return topic

    def close_topic(self, group: Chat, topic: int) -> None:
        group.topics[topic] = "closed"
        self._announce_in(group, topic, forum_topic_closed={})

    def reopen_topic(self, group: Chat, topic: int) -> None:
        group.topics[topic] = "open"
        self._announce_in(group, topic, forum_topic_reopened={})

    def delete_topic(self, group: Chat, topic: int) -> None:
        """Delete a topic with its messages. No update tells the bot."""
        del group.topics[topic]
        for message in group.messages:
            if message.topic == topic:
                self.show(message, "delete")

    def migrate(
        self,
        group: Chat,
        announce: bool = True,
        first: Literal["old", "new"] = "old",
        joined_after: int | None = None,
    ) -> Chat:
        """Upgrade a group to a supergroup. `first` is the chat whose announcement comes first.

        After `joined_after` of the two, the bot is told that it has joined the supergroup.
        """
        if group.kind != "group" or group.migrated_to:
            raise ValueError(f"{group} cannot become a supergroup")
        supergroup = group.migrated_to = self.add_group(group.title, [], supergroup=True)
        supergroup.members = dict(group.members)
        supergroup.bot_status = group.bot_status
        supergroup.bot_may_send_text = group.bot_may_send_text
        supergroup.bot_may_send_photos = group.bot_may_send_photos
        supergroup.members_may_post = group.members_may_post
        if announce:
            notices = [
                (group, {"migrate_to_chat_id": supergroup.id}),
                (supergroup, {"migrate_from_chat_id": group.id}),
            ]
            by, outside = self._creator(group), wire.member(self.bot, "left")
            steps = [partial(self._announce, chat, by, **notice) for chat, notice in notices]
            steps = steps if first == "old" else steps[::-1]
            if joined_after is not None:
                joining = partial(self._report_bot_member, supergroup, by, outside)
                steps.insert(joined_after, joining)
            for step in steps:
                step()
        return supergroup

    def _creator(self, group: Chat) -> Person:
        return self.people[next(iter(group.members))]

    def _set_status(
        self, group: Chat, by: Person, person: Person, status: Status, anonymous: bool = False
    ) -> None:
        was = group.members.get(person.id, "left")
        old = wire.member(person, was, person.id in group.anonymous_admins)
        group.members[person.id] = status
        (group.anonymous_admins.add if anonymous else group.anonymous_admins.discard)(person.id)
        # This kind comes only when it is asked for by name.
        if group.bot_is_admin and "chat_member" in self.updates.allowed:
            new = wire.member(person, status, anonymous)
            change = self._event(group, by) | {"old_chat_member": old, "new_chat_member": new}
            self.updates.offer("chat_member", change, group.id)

    def _set_bot_status(self, chat: Chat, by: Person, status: Status) -> None:
        before = wire.bot_member(self.bot, chat)
        chat.bot_status = status
        self._report_bot_member(chat, by, before)

    def _report_bot_member(self, chat: Chat, by: Person, before: wire.Json) -> None:
        after = wire.bot_member(self.bot, chat)
        if after != before:
            change = self._event(chat, by) | {"old_chat_member": before, "new_chat_member": after}
            self.updates.offer("my_chat_member", change, chat.id)
        self.changed()

    def _announce_in(self, group: Chat, topic: int, **fields: object) -> None:
        by = self._creator(group)
        self._announce(group, by, message_thread_id=topic, is_topic_message=True, **fields)

    def _announce(self, group: Chat, by: Person, **fields: object) -> None:
        """Post a service message, which privacy mode lets through."""
        notice = self._event(group, by) | {"message_id": group.next_message_id(), **fields}
        if group.has_bot:
            self.updates.offer("message", notice, group.id)
        self.changed()

    def _event(self, chat: Chat, by: Person) -> wire.Json:
        return {"chat": wire.chat(chat), "from": wire.user(by), "date": int(self.clock.now())}
