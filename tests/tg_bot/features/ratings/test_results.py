import pytest

from tests.support.driver import last, ratings_in


async def test_a_result_moves_ratings_and_statistics_once(play, tg):
    group, people = await play.game()
    seats = await play.seats(group)
    await play.play_out(people)
    tg.updates.repeat(tg.updates.last_id)
    winner = next(person for person in seats if f"🏆 {person.first_name}" in last(group).text)
    assert "🏅" in last(group).text

    await play.say(winner, group, "/top")
    best, *rest = ratings_in(last(group))
    assert best == f"🥇 {winner.first_name} · 1115 · 1 game · 1 win"
    assert all(line.endswith("· 943 · 1 game · 0 wins") for line in rest) and len(rest) == 2

    await play.say(winner, winner.chat, "/stats")
    assert "Games: 1\n🥇 Wins: 1" in last(winner.chat).text
    assert "Best winning streak: 1" in last(winner.chat).text


@pytest.mark.quick
async def test_a_game_against_computers_alone_moves_no_rating(play):
    group, (ann,) = await play.lobby(1)
    for sign in ("🤖", "🤖", "▶️"):
        await play.tap(ann, group, sign)
    await play.play_out([ann])
    await play.say(ann, group, "/top")
    assert "No ratings yet" in last(group).text
    await play.say(ann, ann.chat, "/stats")
    assert "Games: 1" in last(ann.chat).text
