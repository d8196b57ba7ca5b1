"""EVENING_SEEDS=20 runs more of them."""

import os
import random
from collections import Counter
from copy import copy
from functools import lru_cache, partial
from itertools import product

import pytest

from core import HouseRules
from core.lobby import deadlines
from tests.chaos.databases import records
from tests.evening import rights, screens
from tests.evening.cast import CHALLENGES, GUESTS, POWERS, STRICT, Cast
from tests.support.pages import settle
from tg_bot.chat.announce.windows import Scene
from tg_bot.features.public.strangers import STRANGER
from tg_bot.limits import Limit
from tg_bot.store.outgoing import SLOT
from tg_bot.store.records import LOBBY, LOG, PREFERENCES, log_id
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.store.windows import WINDOWS

SEEDS = range(int(os.environ.get("EVENING_SEEDS", "2")))
STEPS = 150
COMPUTER_DELAY = 20


class Watcher:
    def __init__(self, play, redis, cast, past, links):
        self.play, self.redis, self.cast, self.past, self.links = play, redis, cast, past, links
        self.shown = []  # since the last step, with those that have gone again
        play.tg.watch(lambda chat, message, change: self.shown.append(copy(message)))
        self.story, self.now, self.live = [], self.scenes(), set()

    @property
    def lobbies(self):
        return [scene.lobby for scene in self.now.values()]

    async def watch(self, take_step):
        before, step = self.now, await take_step()
        self.story.append(step.words)
        self.now = self.scenes()
        faults = await self.breaches(before, self.now, step) + self.lies(self.now)
        assert not faults, "\n".join(self.story[-12:] + faults)

    async def watch_them_try_every_power(self):
        """Chance soon undoes an opening, so the pest and each host first try them all in it."""
        cast = self.cast
        for lobby in cast.lobbies():
            for person, action in product((cast.pest, cast.tg.people[lobby.host]), POWERS):
                await self.watch(partial(cast.reach_for, action, person, lobby))

    def scenes(self):
        prefix = self.play.store.prefix
        windows, lobbies = records(self.redis, prefix, WINDOWS), records(self.redis, prefix, LOBBY)
        return {id: Scene(lobby, windows[id]) for id, lobby in lobbies.items()}

    def lies(self, scenes):
        chats = {chat.id: chat for chat in (self.cast.group, *(p.chat for p in self.cast.people))}
        slots = self._slots(chats)
        chosen = records(self.redis, self.play.store.prefix, PREFERENCES)
        text_readers = {int(id) for id, preferences in chosen.items() if preferences.text_only}
        strangers = records(self.redis, self.play.store.prefix, STRANGER)
        waits = screens.wait_messages(strangers, chats, slots)
        fleeting = {*self._fleeting(chats, slots), *waits}
        shown, self.shown, self.live = self.shown, [], set()
        return [
            *screens.lies(scenes, chats, slots, fleeting, self.links, text_readers, self.live),
            *screens.inline_lies(self.lobbies, self.play.tg.inline_messages, self.links),
            *screens.real_names(self.lobbies, shown, self.cast.people),
            *("someone waits for a table untold" for one in waits if one is None),
        ]

    async def breaches(self, before, after, step):
        work, found, ended = UnitOfWork(self.play.store), [], {}
        await work.fetch()
        was, now_is = ({id: one.lobby for id, one in at.items()} for at in (before, after))
        self.past.lobbies, self.past.now = was, work.now.clock
        dues = ((one, deadlines.due_at(one, COMPUTER_DELAY)) for one in was.values())
        late = {
            one.parent or one.id for one, due in dues if due is not None and due <= work.now.clock
        }
        for id in before.keys() & after.keys():
            old, new = was[id], now_is[id]
            log = await work.get(LOG, log_id(id, old.games)) if old.match else None
            ended |= {id: log.lobby} if log else {}
            # On a slow machine a timer can fall within a step, and then either may be the cause.
            if not (step.person and (old.parent or id) in late):
                is_admin = bool(old.place) and step.person is self.cast.admin
                found += rights.breaches(old, new, log and log.lobby, step, is_admin, self.past)
            self.past.note(old, new, step)
        was_offered = step.message and not step.in_group and step.message in self.live
        if was_offered and step.refused and not late:
            found.append(f"was offered, and then refused: {step.message}")
        return [*found, *rights.mix_ups(was, now_is, ended, step)]

    def _fleeting(self, chats, slots):
        timers = self.redis.client.zrange(f"{self.play.store.prefix}timers", 0, -1)
        named = (timer.split(":", 2)[1:] for timer in timers if timer.startswith("remove:"))
        return {chats[int(chat)].live.get(slots[int(chat)].get(slot)) for chat, slot in named}

    def _slots(self, chats):
        trip = self.redis.client.pipeline(transaction=False)
        for chat in chats:
            trip.hgetall(f"{self.play.store.prefix}slots:{chat}")
        return {
            chat: {name: message_in(name, text) for name, text in stored.items()}
            for chat, stored in zip(chats, trip.execute(), strict=True)
        }


@lru_cache(maxsize=1000)
def message_in(slot, text):
    return SLOT.read(slot, text).message


@pytest.fixture
def evening(start_bot, redis_server, limits, monkeypatch):
    limits["updates_of_a_person"] = limits["updates_of_a_group"] = Limit(10 * STEPS, per_second=1)
    monkeypatch.setattr("core.rules.HELICOPTER_ROUND", 2)  # or no evening would get that far

    async def begin(setting, opening, seed):
        past, play = rights.Past(), await start_bot(computer_delay_seconds=COMPUTER_DELAY)
        cast = Cast(play, random.Random(f"{setting} {opening} {seed}"), redis_server)
        await cast.arrive(setting, opening)
        return cast, Watcher(play, redis_server, cast, past, start_bot.app.setup.links)

    return begin


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("opening", ["lobby", "game", "host away", "long wait"])
@pytest.mark.parametrize("setting", ["group", "invitation", "inline", "solo"])
async def test_whatever_anyone_does_rights_hold_and_no_screen_lies(evening, setting, opening, seed):
    cast, watcher = await evening(setting, opening, seed)
    for _ in range(STEPS):
        await watcher.watch(cast.do_something)
        assert not any(one.waiting or one.name or one.cup for one in watcher.lobbies)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("opening", STRICT)
async def test_the_same_holds_in_a_strict_group_whose_host_has_no_seat(evening, opening, seed):
    cast, watcher = await evening("group", opening, seed)
    (lobby,) = watcher.lobbies
    assert lobby.opener and lobby.group_settings.hosts_pause and not lobby.self_start
    watcher.past.removals.add((lobby.id, lobby.host, cast.pest.id))  # in the opening
    await watcher.watch_them_try_every_power()
    for _ in range(STEPS):
        await watcher.watch(cast.do_something)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("opening", CHALLENGES)
async def test_the_same_holds_around_a_challenge(evening, opening, seed):
    cast, watcher = await evening("solo", opening, seed)
    assert [bool(one.challenge and one.match) for one in watcher.lobbies] == [True]
    for _ in range(STEPS):
        await watcher.watch(cast.do_something)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("opening", ["lobby", "game"])
async def test_the_same_holds_among_strangers_and_no_name_gets_out(evening, opening, seed):
    cast, watcher = await evening("public", opening, seed)
    had_a_table = False
    for _ in range(STEPS):
        await watcher.watch(cast.do_something)
        had_a_table |= any(one.is_public and one.match for one in watcher.lobbies)
    assert had_a_table


@pytest.mark.parametrize("seed", SEEDS[::2])
@pytest.mark.parametrize(
    "setting, opening",
    [
        *(("group", one) for one in GUESTS),
        ("invitation", "line in a game"),
        ("invitation", "heats"),
    ],
)
async def test_the_same_holds_for_a_crowd(evening, monkeypatch, setting, opening, seed):
    monkeypatch.setattr(HouseRules, "goal", 2)  # so that games end, and cups get to their finals
    cast, watcher = await evening(setting, opening, seed)
    (lobby,) = (one for one in watcher.lobbies if not one.parent)
    assert (len(lobby.waiting), lobby.games_running, bool(lobby.cup)) == {
        "line": (5, 0, False),
        "line in a game": (8, 1, False),
        "side by side": (0, 3, False),
        "heats": (0, 2, True),
        "latecomer": (0, 2, True),
        "final": (1, 1, True),
    }[opening]
    if opening == "latecomer":
        await watcher.watch_them_try_every_power()
    for _ in range(STEPS):
        await watcher.watch(cast.do_something)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "setting, opening",
    [
        *product(("group", "invitation", "solo"), ("lobby", "host away")),
        ("inline", "lobby"),
        *(("group", one) for one in (*STRICT, "long wait", "line", "line in a game", "heats")),
    ],
)
async def test_whatever_a_page_offers_is_accepted(pages, evening, setting, opening, seed):
    cast, _ = await evening(setting, opening, seed)
    taken, story = Counter(), []
    for _ in range(STEPS // 5):
        seated = {one.id for lobby in cast.lobbies() for one in lobby.members}
        person = cast.luck.choice([one for one in cast.people if one.id in seated] or cast.people)
        page = await pages.open(person, visible=False)
        await settle(cast.play, page)
        if offers := sorted(page.deeds):
            name = cast.luck.choices(offers, [1 / (1 + taken[one]) ** 2 for one in offers])[0]
            taken[name] += 1
            story.append(f"{person.first_name}'s page sends {name}")
            answer = await page.do(name)
            assert answer["done"], "\n".join([*story[-12:], answer["words"]])
        await page.close()
        await cast.play.settle()
        story.append((await cast.do_something()).words)
    assert len(taken) > 1
