"""The bot mends itself, or else says why in the log, /healthz and `doctor`."""

import asyncio

import pytest

from tests.support.clocks import CAN_STEP, SteppingRedis
from tests.support.driver import CHOICES, having, saying
from tests.support.health import health_becomes
from tests.support.outbox import FREE, enqueue, show
from tests.support.servers import free_port, http
from tg_bot.bot_api import health
from tg_bot.bot_api.intake import polling
from tg_bot.bot_api.intake import webhook as webhooks
from tg_bot.operations.doctor import State, examine
from tg_bot.operations.heartbeat import CLOCK_STEPPED
from tg_bot.playground.faults import FloodWait, ServerError
from tg_bot.settings import Settings
from tg_bot.store.outbox import Outbox
from tg_bot.store.replicas import Replica

pytestmark = pytest.mark.slow

HOUR = 3600


@pytest.fixture
def port(settings):
    settings["port"] = free_port()
    return settings["port"]


async def doctor_says(settings, subject):
    """Once it has something to say: a replica's word reaches it with the next heartbeat."""
    async with asyncio.timeout(30):
        while True:
            findings = [one async for one in examine(Settings(**settings))]
            if found := [f for f in findings if f.subject == subject and f.state is not State.OK]:
                return found[0].text
            await asyncio.sleep(0.1)


async def set_webhook(tg, **parameters):
    await http("POST", tg.port, f"/bot{tg.token}/setWebhook", json=parameters)


async def deliver(store, replica):
    return (await Outbox(store, replica.id, FREE).exchange([], room=1))[0]


async def logged(caplog, message):
    async with asyncio.timeout(30):
        while message not in caplog.messages:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.mark.skipif(not CAN_STEP, reason="needs Linux and a C compiler")
class TestAClockThatSteps:
    @pytest.fixture
    def redis_server(self, tmp_path):
        with SteppingRedis(tmp_path) as server:
            yield server

    @pytest.fixture(autouse=True)
    def paced(self, settings):
        settings |= {"rate_overall_per_second": 30, "rate_private_per_second": 20}

    async def test_back_is_logged_and_holds_up_no_message_or_deadline(
        self, play, settings, redis_server, caplog
    ):
        _, (first, second, third) = await play.game()
        redis_server.set_clock(-HOUR)
        await play.move(first)
        assert having(second.chat, *CHOICES)
        await logged(caplog, CLOCK_STEPPED)
        assert "3600 s behind" in await doctor_says(settings, "Clock")

        for seconds in (45, 22.5, 22):
            await play.wait(seconds)
        await play.tg.until(lambda: having(third.chat, *CHOICES), 30)

    async def test_back_while_the_bot_is_down(self, start_bot, redis_server):
        _, (first, second, _) = await (await start_bot(rate_private_per_second=1)).game()
        await start_bot.stop()
        redis_server.set_clock(-HOUR)
        await (await start_bot()).move(first)
        assert having(second.chat, *CHOICES)

    async def test_forward_costs_nobody_their_turn(self, play, redis_server):
        _, (first, second, _) = await play.game()
        redis_server.set_clock(HOUR)
        await asyncio.sleep(1)  # for a heartbeat and a look at the timers
        assert not saying(first.chat, "⏰")
        await play.move(first)
        assert having(second.chat, *CHOICES)

    @pytest.mark.parametrize("beats_first", [True, False])
    async def test_forward_repeats_no_call_under_way(self, store, redis_server, beats_first):
        one, other = Replica(store, polling=True), Replica(store, polling=True)
        for replica in (one, other):
            await replica.beat(hearing=True)
        await enqueue(store, show(1, "turn"))
        assert await deliver(store, one)

        redis_server.set_clock(HOUR)
        assert beats_first or not await deliver(store, other)
        await other.beat(hearing=True)
        assert not await deliver(store, other)
        for replica in (one, other):
            await replica.aclose()


async def test_sends_that_all_fail(port, start_bot, tg, settings, caplog, limits):
    limits["outage_seconds"] = 0.5
    play = await start_bot()
    [person] = await play.people(1)
    tg.fault = lambda call: ServerError() if call.chat_id else None
    tg.say(person, person.chat, "/help")
    assert await health_becomes(port, 503) == health.NOT_GETTING_OUT
    assert await doctor_says(settings, "Bot") == health.NOT_GETTING_OUT
    tg.fault = None
    await play.settle()
    assert await health_becomes(port, 200) == "ok"
    assert caplog.messages.count(health.NOT_GETTING_OUT) == 1
    assert len(saying(person.chat, "/rules")) == 1


async def test_one_message_that_always_fails_lets_a_turn_pass(port, start_bot, tg, caplog, limits):
    limits["stuck_after_failures"] = 4
    play = await start_bot()
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "bone"})
    tg.fault = lambda call: ServerError() if "/rules" in call.params.get("text", "") else None
    tg.say(second, second.chat, "/help")
    await tg.until(lambda: tg.refusals)
    turn = having(first.chat, *CHOICES)
    tg.tap(first, turn, turn.buttons[0])
    await tg.until(lambda: having(second.chat, *CHOICES), 30)
    await logged(caplog, health.ONE_IS_STUCK)
    assert await health_becomes(port, 200) == "ok"

    tg.fault = None
    await play.settle()
    assert len(saying(second.chat, "/rules")) == 1


async def test_deletions_that_keep_failing_hold_up_nothing_and_are_made_later(play, tg):
    _, people = await play.game()
    turn = having(people[0].chat, *CHOICES)
    tg.fault = lambda call: ServerError() if call.method.startswith("delete") else None
    tg.say(people[0], people[0].chat, "/hand")
    await tg.until(lambda: sum(tg.refusals.values()) >= 3, 30)
    tg.say(people[0], people[0].chat, "/help")
    await tg.until(lambda: saying(people[0].chat, "/rules"), 30)
    assert not turn.deleted

    tg.fault = None
    await play.settle()
    assert turn.deleted and play.on_turn(people) is people[0]


async def test_a_long_flood_wait_is_logged(play, tg, caplog):
    [person] = await play.people(1)
    tg.fault = lambda call: FloodWait(600) if call.chat_id else None
    tg.say(person, person.chat, "/help")
    await logged(caplog, health.TOLD_TO_WAIT)


async def test_an_update_that_never_ends(port, start_bot, tg, limits, monkeypatch):
    async def hang(*_):
        await asyncio.Future()

    limits["stuck_seconds"] = 0.2
    await start_bot()
    monkeypatch.setattr("tg_bot.chat.serving.serve", hang)
    person = tg.add_person("Ann")
    tg.say(person, person.chat, "/help")
    assert "An update has been in hand" in await health_becomes(port, 503)


@pytest.mark.parametrize("change", ["url", "kinds", "removal"])
async def test_a_webhook_that_somebody_changes_is_set_back(
    start_bot, tg, webhook, caplog, limits, change
):
    limits["webhook_check_seconds"] = 0.5
    play, url = await start_bot(**webhook), webhook["webhook_url"]
    await set_webhook(
        tg,
        **{
            "url": {"url": f"{tg.url}/their-secret"},
            "kinds": {"url": url, "secret_token": "s3cret", "allowed_updates": ["poll"]},
            "removal": {"url": ""},
        }[change],
    )
    await logged(caplog, webhooks.MOVED)
    await tg.until(lambda: tg.counts["setWebhook"] == 3)
    [person] = await play.people(1)
    assert having(person.chat, "🤖")
    assert not any("their-secret" in str(vars(record)) for record in caplog.records)


async def test_one_that_keeps_being_changed_makes_the_bot_unwell(start_bot, tg, webhook, limits):
    limits["webhook_check_seconds"] = 0.5
    await start_bot(**webhook)
    for _ in range(2):
        await set_webhook(tg, url=f"{tg.url}/theirs")
        await tg.until(lambda: tg.webhook.registration.url == webhook["webhook_url"], 30)
    assert await health_becomes(webhook["port"], 503) == webhooks.MOVED


async def test_doctor_finds_one_that_points_elsewhere(tg, settings, webhook):
    await set_webhook(tg, url=f"{tg.url}/their-secret")
    text = await doctor_says(settings | webhook, "Webhook")
    assert "points elsewhere (127.0.0.1)" in text and "their-secret" not in text


async def test_a_polling_bot_removes_one_and_says_so(play, tg, caplog):
    await play.people(1)
    await set_webhook(tg, url=f"{tg.url}/theirs")
    await logged(caplog, polling.WEBHOOK_APPEARED)
    assert not tg.webhook.registration
