"""Who is an admin, and who is still in the group, when Telegram volunteers neither."""

import pytest

from core.lobby import Presence
from tests.support.driver import buttons, having, last, saying
from tg_bot.playground.faults import Hang, ServerError


def look_ups(tg):
    return [call for call in tg.calls if call.method.startswith("getChat")]


async def crowd_taps_settings(play, group, size):
    lobby = having(group, "⚙️")
    for number in range(size):
        person = play.tg.add_person(f"Bystander {number}")
        group.members[person.id] = "member"
        play.tg.tap(person, lobby, buttons(lobby, "⚙️")[0])
    await play.settle()


@pytest.fixture
def long_rests(limits):
    """So that a slow machine earns no further look-up. Ask for it before `play`."""
    limits.update(lookup_rest_seconds=1000, most_rest_owed=2500)


@pytest.mark.slow
@pytest.mark.parametrize("size", [10, 80])
async def test_a_crowd_costs_no_more_look_ups_than_a_few(long_rests, play, tg, size):
    group, _ = await play.lobby()
    admin = await play.bystander(group)
    tg.promote(admin, group)
    await crowd_taps_settings(play, group, size)
    assert not saying(group, "Settings")
    await play.tap(admin, group, "⚙️")
    assert saying(group, "Settings") and len(look_ups(tg)) == 3


@pytest.mark.slow
async def test_a_crowd_costs_as_few_when_the_look_ups_fail(long_rests, play, tg):
    group, _ = await play.lobby()
    tg.fault = lambda call: ServerError() if call.method.startswith("getChat") else None
    await crowd_taps_settings(play, group, 40)
    assert len(look_ups(tg)) == 2 * 3 and not saying(group, "Settings")


@pytest.mark.parametrize("after_a_crowd", [False, True])
async def test_a_promotion_and_its_reverse_count_at_once(long_rests, play, tg, after_a_crowd):
    group, _ = await play.lobby()
    dan = await play.bystander(group)
    if after_a_crowd:
        tg.promote_bot(group)
        await crowd_taps_settings(play, group, 10)
    assert "Only the host" in (await play.tap(dan, group, "⚙️")).text
    tg.promote(dan, group)
    assert (await play.tap(dan, group, "⚙️")).text is None
    tg.demote(dan, group)
    assert "Only the host" in (await play.tap(dan, group, "⚙️")).text


async def test_an_admin_is_recognised_where_the_list_is_refused(play, tg):
    group, _ = await play.lobby()
    dan = await play.bystander(group)
    tg.promote(dan, group)
    tg.fault = lambda call: ServerError() if call.method == "getChatAdministrators" else None
    await play.tap(dan, group, "⚙️")
    assert saying(group, "Settings")


async def test_an_admin_is_recognised_before_the_bot_hears_of_an_upgrade(play, tg):
    group, _ = await play.lobby()
    dan, lobby = await play.bystander(group), having(group, "⚙️")
    supergroup = tg.migrate(group, announce=False)
    tg.promote(dan, supergroup)
    assert (await play.tap(dan, lobby, "⚙️")).text is None


@pytest.mark.slow
@pytest.mark.parametrize("how", ["kick", "leave"])
async def test_someone_who_went_without_a_word_is_not_in_the_rematch(play, tg, how):
    group, people = await play.game(4, supergroup=True)
    await play.play_out(people)
    gone, stays, *_ = people
    getattr(tg, how)(gone, group, announce=False)
    await play.tap(stays, group, "🔁")
    await tg.until(lambda: saying(gone.chat, "no longer in the group"))
    await play.tap(stays, group, "▶️")
    assert set(await play.seats(group)) == set(people[1:])


async def test_someone_banned_just_before_the_deal_loses_the_seat_just_after(play, tg):
    group, (ann, _, cat) = await play.lobby(supergroup=True)
    tg.kick(cat, group, announce=False)
    await play.tap(ann, group, "▶️")
    await tg.until(lambda: saying(cat.chat, "Autopilot is playing for you"))
    match = (await play.stored(group)).match
    assert match.seats[match.seat_of(cat.id)].presence is Presence.LEFT


@pytest.mark.parametrize("fault", [Hang(60), ServerError()], ids=repr)
async def test_a_deal_waits_for_no_look_up(start_bot, limits, tg, fault):
    limits["lookup_seconds"] = 60
    play = await start_bot()
    group, people = await play.lobby()
    tg.fault = lambda call: fault if call.method == "getChatMember" else None
    await play.tap(people[0], group, "▶️")
    await tg.until(lambda: len(look_ups(tg)) == 3)
    await play.move(play.on_turn(people))
    assert len((await play.stored(group)).match.people) == 3


@pytest.mark.slow
async def test_an_anonymous_admin_and_a_commenter_keep_their_seats(play, tg):
    group, (ann, bob, cat) = await play.lobby(supergroup=True)
    tg.promote(bob, group, anonymous=True)
    del group.members[cat.id]
    await play.tap(ann, group, "▶️")
    await play.play_out([ann, bob, cat])
    await play.tap(ann, group, "🔁")
    await play.tap(ann, group, "▶️")
    await play.move(play.on_turn([ann, bob, cat]))
    assert look_ups(tg) and len((await play.stored(group)).match.people) == 3


async def test_a_bot_that_is_an_admin_hears_of_a_silent_ban_at_once(play, tg):
    group, (first, second, third) = await play.game(supergroup=True)
    tg.promote_bot(group)
    tg.kick(first, group, announce=False)
    await play.settle()
    assert play.on_turn([first, second, third]) is second


@pytest.mark.parametrize(
    ("command", "sign"), [("/settings", "⏳"), ("/endgame", "🏳"), ("/board", "⏸")]
)
async def test_an_anonymous_admin_is_told_why_a_button_refuses_them(play, tg, command, sign):
    group, _ = await play.game(supergroup=True)
    dan = await play.bystander(group)
    tg.promote(dan, group, anonymous=True)
    await play.say(dan, group, command, anonymous=True)
    offer = last(group)
    refused = await play.tap(dan, offer, sign)
    assert "Turn off “Remain anonymous”" in refused.text and refused.alert

    tg.promote(dan, group)
    assert (await play.tap(dan, offer, sign)).text is None


async def test_anonymity_is_not_blamed_where_it_cannot_be_why(play):
    group, _ = await play.lobby()
    assert "anonymous" not in (await play.tap(await play.bystander(group), group, "⚙️")).text
    group, _ = await play.game(supergroup=True)
    assert "anonymous" not in (await play.tap(await play.bystander(group), group, "👀")).text
