"""EVENING_SEEDS=20 runs more of them."""

import os
import random

import pytest

from core.lobby import deadlines
from tests.chaos.databases import records
from tests.evening import rights, screens
from tests.evening.cast import Cast
from tg_bot.announce.windows import Scene
from tg_bot.store.posts import SLOT
from tg_bot.store.preferences import PREFERENCES
from tg_bot.store.records import LOBBY, LOG, log_id
from tg_bot.store.windows import WINDOWS
from tg_bot.store.work import Work
from tg_bot.worker import throttle

SEEDS = range(int(os.environ.get("EVENING_SEEDS", "2")))
STEPS = 150
COMPUTER_DELAY = 20


class Watcher:
    def __init__(self, play, redis, cast):
        self.play, self.redis, self.cast = play, redis, cast
        self.last_active = {}  # by lobby and person

    def scenes(self):
        prefix = self.play.store.prefix
        windows, lobbies = records(self.redis, prefix, WINDOWS), records(self.redis, prefix, LOBBY)
        return {id: Scene(lobby, windows[id]) for id, lobby in lobbies.items()}

    def lies(self, scenes):
        chats = {chat.id: chat for chat in (self.cast.group, *(p.chat for p in self.cast.people))}
        slots = {id: self._slots(id) for id in chats}
        chosen = records(self.redis, self.play.store.prefix, PREFERENCES)
        text_readers = {int(id) for id, preferences in chosen.items() if preferences.text_only}
        return list(screens.lies(scenes, chats, slots, self.play.tg.bot_username, text_readers))

    async def breaches(self, before, after, deed):
        work, found = Work(self.play.store), []
        await work.fetch()
        for id in before.keys() & after.keys():
            old, new, now = before[id].lobby, after[id].lobby, work.now.clock
            log = await work.get(LOG, log_id(id, old.games)) if old.match else None
            due = deadlines.due_at(old, COMPUTER_DELAY)
            # On a slow machine a timer can fall within a step, and then either may be the cause.
            if not (deed.person and due is not None and due <= now):
                is_admin = bool(old.place) and deed.person is self.cast.admin
                idle_for = now - self.last_active.get((id, old.host), 0)
                found += rights.breaches(old, new, log and log.lobby, deed, is_admin, idle_for)
            is_about_it = deed.lobby == id or (old.place and deed.in_group)
            if deed.person and is_about_it and not deed.refused:
                self.last_active[id, deed.person.id] = now
        return found

    def _slots(self, chat):
        stored = self.redis.client.hgetall(f"{self.play.store.prefix}slots:{chat}")
        return {name: SLOT.read(name, text).message for name, text in stored.items()}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("opening", ["lobby", "game", "host away", "long wait"])
@pytest.mark.parametrize("setting", ["group", "invitation", "solo"])
async def test_whatever_anyone_does_rights_hold_and_no_screen_lies(
    start_bot, redis_server, monkeypatch, setting, opening, seed
):
    for limit in ("PERSON", "GROUP"):
        monkeypatch.setattr(throttle, limit, throttle.Limit(burst=10 * STEPS, per_second=1))
    monkeypatch.setattr("core.rules.HELICOPTER_ROUND", 2)  # or no evening would get that far
    play = await start_bot(computer_delay_seconds=COMPUTER_DELAY)
    cast = Cast(play, random.Random(f"{setting} {opening} {seed}"))
    await cast.arrive(setting, opening)
    watcher, story = Watcher(play, redis_server, cast), []

    scenes = watcher.scenes()
    for _ in range(STEPS):
        before, deed = scenes, await cast.do_something()
        story.append(deed.words)
        scenes = watcher.scenes()
        faults = await watcher.breaches(before, scenes, deed) + watcher.lies(scenes)
        assert faults == [], "\n".join(story[-12:])
