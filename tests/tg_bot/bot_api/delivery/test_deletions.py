"""A private chat stays tidy, within four calls a move."""

import pytest

from core.lobby.state import HOUR
from tests.support.driver import CHOICES, buttons, having, last, saying, texts

pytestmark = pytest.mark.slow

SPENT = ("✅ Your move", "⌛ Time ran out")


def spent(person):
    return [message for message in person.chat.messages if message.text.startswith(SPENT)]


def since(person, message_id):
    return [m for m in person.chat.messages if m.id > message_id and m.from_bot]


def watch_the_most_spent(tg, people):
    most = [0]
    tg.watch(lambda *_: most.append(max(len(spent(person)) for person in people)))
    return most


async def rounds(play, group, people, count):
    """In which nobody gets anywhere."""
    for person in people * count:
        await play.arrange(group)
        await play.move(person)


@pytest.mark.parametrize("where", ["group", "invitation"])
async def test_four_spent_turns_stand_at_most_and_a_finished_game_leaves_its_ending(
    play, tg, where
):
    place, people = await (play.lobby(5) if where == "group" else play.invitation(5))
    for game in (1, 2):
        began, most = [p.chat.last_message_id for p in people], watch_the_most_spent(tg, people)
        await play.tap(people[0], place if where == "group" else people[0].chat, "▶️")
        await play.say(people[1], people[1].chat, "/board")
        await play.play_out(people)

        assert max(most) == 4
        left = [since(person, id) for person, id in zip(people, began, strict=True)]
        assert [len(messages) for messages in left] == [1, 2, 1, 1, 1]
        assert all(buttons(messages[-1], "🔁") for messages in left)
        assert len(saying(people[0].chat, "and wins!")) == game
        await play.tap(people[0], people[0].chat, "🔁")


@pytest.mark.parametrize("players", [3, 7])
async def test_with_pictures_a_move_costs_at_most_four_calls_of_any_kind(start_bot, tg, players):
    play = await start_bot(board_style="picture")
    group, people = await play.lobby(players)
    tg.counts.clear()
    moves = 0
    for _ in range(2):
        await play.tap(people[0], group, "▶️")
        moves += await play.play_out(people)
        await play.tap(people[0], group, "🔁")
    calls = sum(n for name, n in tg.counts.items() if name.startswith(("send", "edit", "delete")))
    rematch_calls = 3 * (players - 1)  # sent twice, and taken away once
    assert tg.counts["deleteMessages"] and (calls - rematch_calls) / moves <= 4


async def test_a_fifth_turn_goes_with_the_others_unless_it_has_something_to_tell(play):
    group, people = await play.game()
    first, second, _ = people
    await rounds(play, group, people, 4)
    await play.arrange(group, hands={0: "bone"})
    assert (await play.tap(first, first.chat, "🎒")).text == "Your move is made."
    assert spent(first) == [] and len(spent(second)) == 4

    for seconds in (45, 22.5, 22.5):
        await play.wait(seconds)
    assert [message.text[0] for message in spent(second)] == ["⌛"]
    assert not saying(second.chat, "The game begins")


async def test_a_slow_game_clears_its_turns_before_they_are_too_old(start_bot):
    play = await start_bot(turn_seconds=24 * HOUR)
    group, people = await play.game()
    await rounds(play, group, people, 1)
    await play.wait(7 * HOUR)
    await rounds(play, group, people, 1)
    assert [spent(person) for person in people] == [[]] * 3


@pytest.mark.parametrize("style", ["text", "picture"])
async def test_messages_too_old_to_delete_lose_their_buttons_and_the_rest_go(start_bot, tg, style):
    play = await start_bot(board_style=style)
    group, people = await play.game()
    await rounds(play, group, people, 2)
    tg.clock.advance(49 * HOUR)
    old = [
        message for person in people for message in person.chat.messages if buttons(message, "📋")
    ]
    old.append(having(people[0].chat, *CHOICES))
    await play.say(people[0], people[0].chat, "/hand")
    await rounds(play, group, people, 1)
    recent = [spent(person)[-1] for person in people]
    await play.say(await play.host(group), group, "/endgame")
    await play.tap(await play.host(group), group, "🏳")

    assert len(old) == 9 and not any(message.deleted or message.buttons for message in old)
    assert all(message.deleted for message in recent) and not play.on_turn(people)


async def test_the_end_of_one_game_leaves_the_others_turns_alone(play):
    people = await play.people(3)
    home, work = await play.group(people, "Home"), await play.group(people, "Work")
    for group in (home, work):
        await play.gather(group, people)
        await play.tap(people[0], group, "▶️")
    for _ in ("asks", "ends"):
        await play.tap(people[0], home, "🏳")

    for person in people:
        assert [text.split("\n")[0] for text in texts(person.chat) if "Home" in text] == ["Home"]
        assert saying(person.chat, "· Work")


async def test_whoever_left_keeps_nothing_of_the_game(play):
    group, (first, *others) = await play.game()
    await play.move(first)
    await play.say(first, group, "/leave")
    await play.play_out(others)
    assert "🏆" in last(group).text and not saying(first.chat, "Family")
