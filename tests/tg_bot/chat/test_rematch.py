"""A rematch does not wait for those who have gone."""

import pytest

from tests.support.driver import having, labels, last, saying


async def rematch(play):
    group, people = await play.game(4)
    await play.play_out(people)
    await play.tap(people[0], group, "🔁")
    return group, people


async def test_each_player_hears_of_it_and_can_say_ready_or_get_out(play):
    group, (ann, bob, cat, dan) = await rematch(play)
    assert not saying(ann.chat, "Another game")
    assert all(labels(last(one.chat)) == ["👍 I'm ready", "🚪 Leave"] for one in (bob, cat, dan))

    await play.tap(bob, bob.chat, "👍")
    await play.tap(cat, cat.chat, "🚪")
    lobby = last(group).text
    marked = {line.split()[1] for line in lobby.splitlines() if "👍" in line}
    assert marked == {ann.first_name, bob.first_name} and cat.first_name not in lobby
    assert "no seat" in (await play.tap(cat, group, "👍")).text

    await play.tap(ann, group, "▶️")
    assert set(await play.seats(group)) == {ann, bob, dan}
    assert not any(having(one.chat, "👍") for one in (bob, cat, dan))


@pytest.mark.parametrize(("sign_of_life", "misses"), [(None, 1), ("👍", 2), ("/stats", 2)])
async def test_only_someone_who_has_done_nothing_is_given_up_at_once(play, sign_of_life, misses):
    group, people = await rematch(play)
    sleeper = people[1]
    if sign_of_life == "👍":
        await play.tap(sleeper, group, "👍")
    elif sign_of_life:
        await play.say(sleeper, sleeper.chat, sign_of_life)
    await play.tap(people[0], group, "▶️")
    await play.doze_off(sleeper, people)
    match = (await play.stored(group)).match
    assert match.seats[match.seat_of(sleeper.id)].missed == misses


async def test_friends_with_no_group_have_it_all_in_their_lobby(play):
    _, people = await play.invitation()
    await play.tap(people[0], people[0].chat, "▶️")
    await play.play_out(people)
    await play.tap(people[1], people[1].chat, "🔁")
    await play.tap(people[2], people[2].chat, "👍")
    assert last(people[0].chat).text.count("👍") == 2 and "🚪 Leave" in labels(last(people[0].chat))
