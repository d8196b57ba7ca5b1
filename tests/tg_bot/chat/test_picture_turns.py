"""A turn as a picture: what is uploaded and when, and every way in which it becomes text."""

import pytest

from core import Card
from tests.support.driver import CHOICES, buttons, having, labels, last, saying
from tests.support.looking import hand_in
from tg_bot.playground.faults import DropAfterEffect, FloodWait, ServerError
from tg_bot.playground.files import Upload

TABLES = "🎒 0/5"


@pytest.fixture
async def play(start_bot):
    return await start_bot(board_style="picture")


def calls_to(tg, person):
    return [call.method for call in tg.calls if call.chat_id == person.id]


def uploads_to(tg, person):
    values = (v for call in tg.calls if call.chat_id == person.id for v in call.params.values())
    return sum(isinstance(value, Upload) for value in values)


def fail_once(tg, person, method, fault):
    faults = [fault]
    tg.fault = lambda c: (
        faults.pop() if faults and (c.chat_id, c.method) == (person.id, method) else None
    )


async def test_everyone_is_dealt_their_own_hand_as_cards(play):
    group, people = await play.game()
    hands = (await play.stored(group)).match.game.hands
    for person, hand in zip(people, hands, strict=True):
        assert sorted(hand_in(last(person.chat).photo)) == sorted(hand)
    assert [last(person.chat).text.split(" · ")[0] for person in people] == [
        "Your turn",
        *["🃏 The game begins"] * 2,
    ]
    assert hand_in(last(group).photo) == []


async def test_a_turn_is_uploaded_once_whatever_happens_in_it(play, tg):
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "apple", 1: "rat bone dog bat"}, deck="cheese")
    tg.calls.clear()
    await play.move(first)
    turn = last(second.chat)
    picture = turn.photo
    assert hand_in(picture) == [Card.BONE, Card.BAT, Card.CHEESE, Card.RAT, Card.DOG]
    assert [label[1] for label in labels(turn)[:5]] == list("🦴🏏🧀🧀🦴")
    assert turn.text.splitlines()[1] == f"{first.first_name} lays down the Apple"

    await play.tap(second, turn, "🧟")
    await play.tap(second, turn, "↩️")
    assert calls_to(tg, second) == ["sendPhoto", "editMessageCaption", "editMessageCaption"]

    await play.wait(45)
    await play.say(first, group, "/pause")
    await play.say(first, group, "/pause")
    await play.say(second, second.chat, "/hand")
    turn = last(second.chat)
    await play.tap(second, turn, "🎒")
    assert turn.text.startswith("✅ Your move") and turn.photo == picture
    assert uploads_to(tg, second) == 1


async def test_a_hand_that_is_asked_for_follows_the_game_without_new_uploads(play, tg):
    _, (first, _, third) = await play.game()
    tg.calls.clear()
    await play.say(third, third.chat, "/hand")
    hand, before = last(third.chat), last(third.chat).text
    await play.move(first)
    assert len(hand_in(hand.photo)) == 4 and hand.text != before and uploads_to(tg, third) == 1


async def test_someone_chooses_text_for_themselves_and_goes_back(play):
    group, (first, second, _) = await play.game()
    await play.tap(first, first.chat, "📝")
    assert "as text" in (await play.tap(first, first.chat, "📝")).text
    assert not last(first.chat).photo and len(saying(first.chat, "Your turn")) == 1
    assert TABLES in last(first.chat).text

    await play.say(first, first.chat, "/board")
    board = last(first.chat)
    await play.move(first)
    assert last(second.chat).photo and last(group).photo and not board.photo

    await play.say(first, first.chat, "/turns")
    question = last(first.chat)
    assert labels(question) == ["🖼 Turns as pictures", "📝 Turns as text ✓"]
    for _ in range(2):
        await play.tap(first, question, "🖼")
    assert labels(question)[0] == "🖼 Turns as pictures ✓" and board.photo


async def test_a_choice_of_text_lasts_from_game_to_game_until_they_are_forgotten(
    play, redis_server
):
    (ann,) = await play.people(1)
    await play.say(ann, ann.chat, "/turns")
    await play.tap(ann, ann.chat, "📝")
    for sign in ("🤖", "▶️"):
        await play.tap(ann, ann.chat, sign)
    await play.play_out([ann])
    await play.tap(ann, ann.chat, "🔁")
    assert having(ann.chat, *CHOICES) and not any(message.photo for message in ann.chat.history)
    assert "don't know" in (await play.press(ann, last(ann.chat), "turns::0:0:smoke")).text

    await play.say(ann, ann.chat, "/forgetme")
    await play.tap(ann, ann.chat, "🗑")
    assert not redis_server.client.keys("*preferences*") + redis_server.client.keys("*trails*")
    assert not having(ann.chat, *CHOICES)


async def test_a_turn_whose_upload_fails_comes_as_text_and_the_next_is_a_picture(play, tg):
    group, (first, second, third) = await play.game()
    await play.arrange(group, hands={0: "apple", 1: "rat"})
    fail_once(tg, second, "sendPhoto", ServerError())
    tg.calls.clear()
    await play.move(first)
    assert TABLES in last(second.chat).text

    await play.tap(second, second.chat, "🧟🧀")
    assert calls_to(tg, second) == ["sendPhoto", "sendMessage", "editMessageText"]
    for person in (second, third, first):
        await play.move(person)
    assert having(second.chat, *CHOICES).photo


@pytest.mark.parametrize(("queued", "is_picture"), [(0, True), (3, False)])
async def test_a_turn_that_has_queued_for_three_seconds_comes_as_text(play, tg, queued, is_picture):
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "apple"})
    fail_once(tg, second, "sendPhoto", FloodWait(1))
    tg.tap(first, last(first.chat), last(first.chat).buttons[0])
    await tg.until(lambda: tg.refusals)
    await play.wait(queued)
    assert bool(having(second.chat, *CHOICES).photo) is is_picture


async def test_an_edit_that_fails_is_tried_again_below_the_same_picture(play, tg):
    group, (first, *_) = await play.game()
    await play.arrange(group, hands={0: "rat"})
    turn = last(first.chat)
    fail_once(tg, first, "editMessageCaption", ServerError())
    await play.tap(first, turn, "🧟")
    assert turn.photo and not turn.deleted and buttons(turn, "🎯")


async def test_when_a_picture_arrives_unconfirmed_and_text_follows_either_plays(play, tg):
    group, (first, second, third) = await play.game()
    await play.arrange(group, hands={0: "apple", 1: "rat"})
    fail_once(tg, second, "sendPhoto", DropAfterEffect())
    await play.move(first)
    picture, text = second.chat.messages[-2:]

    await play.tap(second, picture, "🧟🧀")
    await play.tap(second, second.chat, "🎯")
    assert text.deleted and play.on_turn([first, second, third]) is third
    assert len(saying(second.chat, "✅ Your move")) == 1


async def test_a_change_of_the_boards_style_redraws_the_turn(play):
    group, (first, *_) = await play.game()
    host = await play.host(group)
    await play.tap(host, having(group, "👀"), "⚙️")
    for is_picture in (False, True):
        await play.tap(host, group, "🖼")
        assert [bool(m.photo) for m in first.chat.messages if buttons(m, *CHOICES)] == [is_picture]


async def test_a_turn_leads_back_to_a_group_that_has_links(play, tg):
    _, (first, *_) = await play.game()
    assert not having(first.chat, "💬")

    group, (first, second, _) = await play.game(supergroup=True)
    await play.move(first)
    chat = f"https://t.me/c/{str(group.id).removeprefix('-100')}"
    assert buttons(last(second.chat), "💬")[0].url == f"{chat}/{having(group, '👀').id}"
    assert buttons(last(first.chat), "💬")[0].url == f"{chat}/999999999"


async def test_in_a_forum_it_leads_to_the_games_topic(play, tg):
    people = await play.people(3)
    forum = await play.group(people, forum=True)
    topic = tg.add_topic(forum, "Cards")
    await play.gather(forum, people, topic)
    await play.tap(people[0], forum, "▶️")
    first, second, _ = await play.seats(forum, topic)
    await play.move(first)
    assert buttons(last(second.chat), "💬")[0].url.endswith(f"/{topic}/{last(forum).id}")
    assert buttons(last(first.chat), "💬")[0].url.endswith(f"{str(forum.id)[4:]}/{topic}")


async def test_the_how_to_play_picture_is_uploaded_once(play, tg, redis_server):
    ann, bob = await play.people(2)
    for person in (ann, bob):
        await play.say(person, person.chat, "/rules")
    assert ann.chat.messages[-2].file is bob.chat.messages[-2].file

    redis_server.client.set(redis_server.client.keys("*:file:*")[0], "another-bots-file")
    await play.say(ann, ann.chat, "/rules")
    assert sum(bool(message.photo) for message in ann.chat.messages) == 2
