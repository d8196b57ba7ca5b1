"""/healthz and /metrics."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.health import health_becomes
from tests.support.servers import free_port, http, refusing_writes
from tg_bot.operations.http_server import is_local
from tg_bot.playground.faults import ServerError


@pytest.fixture
def port(settings):
    settings["port"] = free_port()
    return settings["port"]


async def figures(port):
    families = text_string_to_metric_families((await http("GET", port, "/metrics"))[1])
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


@pytest.mark.slow
async def test_health_fails_while_redis_refuses_writes(port, play, redis_server):
    assert await health_becomes(port, 200) == "ok"
    with refusing_writes(redis_server):
        assert "Redis" in await health_becomes(port, 503)
    assert await health_becomes(port, 200) == "ok"


@pytest.mark.slow
async def test_health_fails_while_no_update_can_come_in(port, start_bot, tg, limits):
    limits["deaf_seconds"] = 1
    await start_bot()
    tg.fault = lambda call: ServerError()
    tg.updates.interrupt_poll()
    assert "Telegram" in await health_becomes(port, 503)
    tg.fault = None
    assert await health_becomes(port, 200) == "ok"


async def test_metrics_count_games_waits_queues_and_errors(port, play, tg):
    before, faults = await figures(port), [ServerError(503)]
    tg.fault = lambda call: faults.pop() if faults and call.method == "sendMessage" else None
    await play.game()
    after = await figures(port)

    def growth(*name):
        return after[name] - before.get(name, 0)

    assert after["zombie_games_running",] == after["zombie_replicas",] == 1
    assert after["zombie_queue_length", "inbox"] == 0
    assert growth("zombie_telegram_errors_total", "503") == 1
    assert growth("zombie_telegram_calls_total", "sendMessage") == tg.counts["sendMessage"] + 1
    assert growth("zombie_tap_to_screen_seconds_count", "private") >= 3


async def test_metrics_are_kept_from_whatever_a_proxy_passes_on(port, play):
    for name in ("Forwarded", "x-forwarded-for", "X-Real-IP", "CF-Connecting-IP", "Via"):
        assert (await http("GET", port, "/metrics", headers={name: "127.0.0.1"}))[0] == 404
        assert (await http("GET", port, "/healthz", headers={name: "127.0.0.1"}))[0] != 404
    assert (await http("GET", port, "/metrics"))[0] == 200


def test_only_an_address_that_is_not_global_is_local():
    for peer in ("127.0.0.1", "::1", "172.18.0.5", "100.64.0.9", "fd00::2", "fe80::1%eth0"):
        assert is_local(peer, ["Host", "Accept"])
    for peer in ("93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", None):
        assert not is_local(peer, ["Host", "Accept"])
