"""A crowd in one group."""

from tests.support.driver import buttons, having
from tg_bot.chat.incoming import Incoming
from tg_bot.limits import LIMITS
from tg_bot.worker.throttle import Admission, Throttle


def crowd_taps(tg, group, count):
    lobby = having(group, "⚙️")
    [button] = buttons(lobby, "⚙️")
    return [tg.tap(tg.add_person(f"P{number}"), lobby, button) for number in range(count)]


async def test_the_host_and_a_player_are_served_behind_a_crowd_that_is_not(play, tg):
    group, (host, player, _) = await play.lobby()
    lobby = having(group, "🚪")
    crowd = crowd_taps(tg, group, 3000)
    tg.tap(player, lobby, buttons(lobby, "🚪")[0])
    await play.tap(host, lobby, "⚙️")

    assert having(group, "✅ Done")
    assert len((await play.stored(group)).people) == 2
    assert sum(tap.answered.is_set() for tap in crowd) < len(crowd) / 2


async def test_so_is_an_admin_who_has_no_seat(play, tg):
    group, _ = await play.lobby()
    admin = await play.bystander(group)
    tg.promote(admin, group)
    crowd_taps(tg, group, 300)
    await play.tap(admin, having(group, "🚪"), "⚙️")
    assert having(group, "✅ Done")


async def test_a_slow_queue_does_not_refill_a_groups_allowance():
    async def is_exempt(_):
        return False

    judge = Throttle(LIMITS, is_exempt).judge
    people = (Incoming(type("User", (), {"id": id}), chat=-1) for id in range(1, 301))
    admissions = [await judge(incoming, came_at=1000) for incoming in people]
    burst = LIMITS.updates_of_a_group.burst
    assert admissions.count(Admission.ADMIT) in (burst - 1, burst)
