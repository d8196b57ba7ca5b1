"""FORGETTING_SEEDS=50 runs more of them."""

import os
import random
from itertools import product

import pytest

from core import HouseRules
from tests.evening.cast import COMMANDS, REFUSALS, Cast
from tests.support.challenges import give_up
from tests.support.driver import buttons, having, last, saying
from tests.support.traces import traces, traces_after_pacing
from tg_bot.limits import Limit
from tg_bot.store.records import LOGS_KEPT

SEEDS = range(int(os.environ.get("FORGETTING_SEEDS", "2")))
STEPS = 60


class Life:
    """An evening, with all else that can happen to one of its people."""

    def __init__(self, cast):
        self.cast, self.play, self.tg, self.luck = cast, cast.play, cast.tg, cast.luck
        self.person = self.luck.choice([*cast.favourites, *cast.people])
        self.names = [self.person.first_name]

    async def go_on(self):
        turns_of_fate = (
            self._change_name,
            self._block_for_a_while,
            self._leave_for_a_while,
            self._play_elsewhere,
            self._take_on_challenges,
        )
        for _ in range(STEPS):
            is_eventful = self.luck.random() < 0.08
            await (self.luck.choice(turns_of_fate) if is_eventful else self.cast.do_something)()

    async def end_in_a_race(self):
        """🗑 comes in one poll with whatever they and the others do, before it or after."""
        person, luck = self.person, self.luck
        await self.play.say(person, person.chat, "/forgetme")
        question = having(person.chat, "🗑")
        racers = [person] * luck.randint(1, 4) + luck.choices(self.cast.people, k=3)
        order = [*racers, *[None] * luck.randint(1, 2)]
        luck.shuffle(order)
        self.tg.updates.hold()
        for racer in order:
            if racer:
                self._do_anything(racer)
            else:
                self.tg.tap(person, question, buttons(question, "🗑")[0])
        self.tg.updates.release()
        await self.play.settle()
        assert saying(person.chat, "👋"), "in whatever language they have chosen by now"

    def own_buttons(self):
        return [
            (message, button)
            for message, button in self.cast.ever_shown.values()
            if button.data and message.chat.person in (None, self.person)
        ]

    def step_aside(self):
        cast = self.cast
        cast.people = [other for other in cast.people if other is not self.person]
        cast.favourites = [one for one in cast.favourites if one in cast.people] or cast.people
        cast.ever_shown = {k: v for k, v in cast.ever_shown.items() if k[0] != self.person.id}

    def _do_anything(self, racer):
        chat = self.luck.choice([self.cast.group, racer.chat])
        offered = [(m, b) for m in chat.messages[-6:] for b in m.buttons if b.data]
        if offered and self.luck.random() < 0.7:
            self.tg.tap(racer, *self.luck.choice(offered))
        else:
            command = self.luck.choice(["join", "newgame", self.luck.choice(COMMANDS)])
            self.tg.say(racer, chat, f"/{command}")

    async def _change_name(self):
        self.names.append("Zebediah" + "x" * len(self.names))
        self.person.first_name, self.person.username = self.names[-1], "zeb_the_great"
        await self.play.say(self.person, self.person.chat, "/stats")

    async def _block_for_a_while(self):
        await self.play.say(self.person, self.person.chat, "/help")
        self.tg.block(self.person)
        await self.play.wait(50)
        self.tg.unblock(self.person)
        await self.play.settle()

    async def _leave_for_a_while(self):
        if self.person is not self.cast.admin:
            self.tg.leave(self.person, self.cast.group)
            await self.play.settle()
            self.tg.join(self.person, self.cast.group)

    async def _take_on_challenges(self):
        play, person = self.play, self.person
        await play.say(person, person.chat, "/daily")
        for sign in ("🔔", "▶️"):
            if buttons(last(person.chat), sign):
                await play.tap(person, last(person.chat), sign)
        if self.luck.random() < 0.7 and buttons(last(person.chat), "🏳"):
            await give_up(play, person)
        await play.say(person, self.cast.group, "/daily")
        await play.say(person, person.chat, "/ladder")
        await play.tap(person, last(person.chat), "▶️")

    async def _play_elsewhere(self):
        """A rated game, more than the logs have room for, and one that goes on."""
        play, person = self.play, self.person
        await play.say(person, person.chat, "/help")
        others = await play.people(2, names=["Ivy", "Joe"])
        group = await play.group([*others, person], "Elsewhere")
        await play.gather(group, [*others, person])
        await play.tap(person, group, "🔔")
        for number in range(self.luck.choice([1, LOGS_KEPT + 1])):
            await play.tap(others[0], group, "▶️")
            if number == 0:
                await self._play_out(group)
            else:
                await play.say(others[0], group, "/endgame")
                await play.tap(others[0], group, "🏳")
            await play.tap(others[0], group, "🔁")
        await play.tap(person, group, "🔔")
        await play.tap(others[0], group, "▶️")
        if self.luck.random() < 0.5:
            self.tg.migrate(group)
            await play.settle()

    async def _play_out(self, group):
        while (lobby := await self.play.stored(group)).match:
            person = self.tg.people[lobby.match.on_turn.player.id]
            turns = (m for m in person.chat.messages if buttons(m, "🎒", "🧟", "🎯"))
            await self.play.move(person, next(m for m in turns if lobby.id in m.buttons[0].data))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "setting, opening",
    [
        *product(["group", "invitation", "inline", "public", "solo"], ["lobby", "game"]),
        ("group", "heats"),
    ],
)
async def test_whatever_the_history_and_whatever_races_it_no_key_holds_their_name_or_id(
    start_bot, redis_server, limits, monkeypatch, setting, opening, seed
):
    limits["updates_of_a_person"] = limits["updates_of_a_group"] = Limit(10_000, per_second=1)
    if seed % 2:  # as if every group were large, and every history too long for one commit
        limits.update(people_in_a_group_record=0, lobbies_a_commit=1)
    if opening == "heats":
        monkeypatch.setattr(HouseRules, "goal", 2)  # so that some of them are over
    play = await start_bot(computer_delay_seconds=20)
    cast = Cast(play, random.Random(f"forget {setting} {opening} {seed}"), redis_server)
    await cast.arrive(setting, opening)
    life, redis = Life(cast), redis_server.client
    person = life.person
    await life.go_on()
    await play.say(person, person.chat, "/help")
    assert traces(redis, person, *life.names)

    await life.end_in_a_race()
    assert await traces_after_pacing(redis, person, *life.names) == []

    old_buttons = life.own_buttons()
    life.step_aside()
    for _ in range(STEPS // 4):
        await cast.do_something()
    assert await traces_after_pacing(redis, person, *life.names) == []

    for message, button in cast.luck.sample(old_buttons, min(10, len(old_buttons))):
        if (await play.press(person, message, button.data)).text not in REFUSALS:
            break  # they are back
        assert await traces_after_pacing(redis, person, *life.names) == [], button.data
