"""Moments that an earlier release saved: its backup, and what it had on screen in each chat."""

import json
from pathlib import Path

from tg_bot.playground.chats import Button, Message
from tg_bot.playground.markup import parse_html
from tg_bot.store import backup

SAVED = Path(__file__).parents[1] / "tg_bot" / "store" / "saved"


async def restore_moment(tg, store, name, version=1):
    """Returns the group, and Ann (the host), Bob and Cat. Start the bot afterwards."""
    people = [tg.add_person(person) for person in ("Ann", "Bob", "Cat")]
    group = tg.add_group("Family", people)
    for chat in json.loads(_read(version, f"{name}.chats.json")):
        _put_back(tg, chat)
    saved = backup.Backup.model_validate_json(_read(version, f"{name}.json"))
    assert await backup.restore(store, saved, overwrite=False)
    await _make_outgoing_due(store)
    return group, people


def _read(version, file):
    return (SAVED / str(version) / file).read_text("utf-8")


def _put_back(tg, saved):
    chat = tg.chats[saved["id"]]
    chat.bot_status, chat.last_message_id = saved["bot_status"], saved["last_message_id"]
    for shown in saved["messages"]:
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
    """Posts wait by the wall clock, and this machine's may be behind the one that saved them."""
    now = (await store.command("TIME"))[0] * 1000
    for line in (f"{store.prefix}ready:urgent", f"{store.prefix}ready:calm"):
        for chat in await store.command("ZRANGEBYSCORE", line, now, "+inf"):
            await store.command("ZADD", line, now, chat)
