"""Moments that an earlier release saved: its backup, and what it had on screen in each chat."""

import json
from pathlib import Path

from tg_bot.playground.chats import Button, Message
from tg_bot.playground.markup import parse_html
from tg_bot.store import backup

SAVED = Path(__file__).parents[1] / "tg_bot" / "store" / "saved"
FAMILY = ("Ann", "Bob", "Cat")


def saved(version, name):
    return backup.Backup.model_validate_json(_read(version, f"{name}.json"))


def saved_record(kind, version, name):
    """The only one of its kind."""
    keys = saved(version, name).keys
    (text,) = (key.writes[0][0] for key in keys if key.name.startswith(f"{kind.name}:"))
    return kind.read("", text)


async def restore_saved(play, version, name, names=FAMILY):
    """Under a running bot, with nothing on screen. Returns the group and its people."""
    group, people = _add_family(play.tg, names)
    for chat in (group, *(person.chat for person in people)):
        chat.bot_status, chat.last_message_id = "member", 1000
    assert await backup.restore_keys(play.store, saved(version, name).keys, overwrite=True)
    return group, people


async def restore_moment(tg, store, name, version=1, names=FAMILY):
    """With its chats. Returns the group and its people, the host first. Start the bot after it."""
    group, people = _add_family(tg, names)
    for chat in json.loads(_read(version, f"{name}.chats.json")):
        _put_back(tg, chat)
    assert await backup.restore_keys(store, saved(version, name).keys, overwrite=False)
    await _make_outgoing_due(store)
    return group, people


def _add_family(tg, names):
    """In this order they get the ids that they had."""
    people = [tg.add_person(name) for name in names]
    return tg.add_group("Family", people), people


def _read(version, file):
    return (SAVED / str(version) / file).read_text("utf-8")


def _put_back(tg, held):
    chat = tg.chats[held["id"]]
    chat.bot_status, chat.last_message_id = held["bot_status"], held["last_message_id"]
    for shown in held["messages"]:
        message = Message(
            id=shown["id"],
            chat=chat,
            sender=tg.bot,
            date=tg.clock.now(),
            content=parse_html(shown["html"]),
            html=shown["html"],
            from_bot=True,
            keyboard=[[Button(**button) for button in row] for row in shown["keyboard"]],
        )
        tg.show(message, "send")


async def _make_outgoing_due(store):
    """Messages wait by the wall clock, and this machine's may be behind the one that saved them."""
    now = (await store.command("TIME"))[0] * 1000
    for line in (f"{store.prefix}ready:urgent", f"{store.prefix}ready:calm"):
        for chat in await store.command("ZRANGEBYSCORE", line, now, "+inf"):
            await store.command("ZADD", line, now, chat)
