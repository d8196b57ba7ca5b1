import re

import pytest

from core import Card
from tests.chaos.checks.evidence import History
from tests.chaos.checks.secrecy import leaks
from tests.support.driver import CHOICES, buttons, having, last, saying
from tg_bot.locales import language
from tg_bot.screens.cards import card_label
from tg_bot.store.records import LOG, LOGS_KEPT, log_id
from tg_bot.store.unit_of_work import UnitOfWork

CHANGES = ("sendMessage", "sendPhoto", "editMessageText", "editMessageMedia", "deleteMessage")


async def finished_lobby(play, group):
    lobby = await play.stored(group)
    return (await UnitOfWork(play.store).get(LOG, log_id(lobby.id, lobby.games))).lobby


async def finished_game(play, group):
    return (await finished_lobby(play, group)).match.game


@pytest.mark.parametrize("players", [3, 7])
async def test_a_game_is_played_to_a_winner_and_then_again(play, players):
    group, people = await play.game(players)
    await play.play_out(people)

    assert all(last(chat).text.count("🏆") == 1 for chat in (group, *(p.chat for p in people)))
    winner = people[(await finished_game(play, group)).outcome.winner]
    assert f"🏆 {winner.first_name}" in last(group).text

    await play.tap(people[1], people[1].chat, "🔁")
    lobby = last(group).text
    assert all(person.first_name in lobby for person in people)
    assert lobby.count("· 1 win") == 1

    await play.tap(people[2], group, "▶️")
    await play.play_out(people)
    assert len(saying(group, "and wins!")) == 2


@pytest.mark.parametrize(("players", "style"), [(3, "text"), (3, "picture"), (7, "text")])
async def test_a_move_costs_at_most_four_calls_and_the_group_hears_little(
    start_bot, tg, players, style
):
    play = await start_bot(board_style=style)
    group, people = await play.lobby(players)
    tg.counts.clear()
    messages_before = group.last_message_id

    await play.tap(people[0], group, "▶️")
    moves = await play.play_out(people)

    assert sum(tg.counts[method] for method in CHANGES) / moves <= 4
    turned = (await finished_game(play, group)).tables.count(None)
    assert group.last_message_id - messages_before <= 2 + turned


@pytest.mark.quick
async def test_nobody_but_its_owner_is_shown_a_card_before_it_is_played(play, tg):
    group, people = await play.lobby(4)
    readings = []

    def note(chat, message, _):
        named = (card for card in Card if f":{card}" in str(message.keyboard))
        lines = [button.text for button in message.buttons]
        lines += [card_label(card, language("en")) for card in named]
        readings.append((chat.id, "\n".join((message.text, *lines))))

    tg.watch(note)
    await play.tap(people[0], group, "▶️")
    for person in people:
        await play.say(person, person.chat, "/board")
    while person := play.on_turn(people):
        spectator = play.random.choice(people)
        await play.say(spectator, spectator.chat, "/hand")
        readings.append((spectator.id, (await play.tap(spectator, group, "👀")).text))
        await play.move(person)

    history = History(await finished_lobby(play, group))
    assert len(history.turns) > 12
    assert list(leaks([history], readings)) == []


async def test_one_person_plays_two_games_and_each_message_names_its_group(play):
    people = await play.people(3)
    home, work = await play.group(people, "Home"), await play.group(people, "UnitOfWork")
    for group in (home, work):
        await play.gather(group, people)
        await play.tap(people[0], group, "▶️")

    await play.say(people[0], people[0].chat, "/hand")
    titles = {
        message.text.split("\n")[0].split(" · ")[1] for message in people[0].chat.messages[-2:]
    }
    assert titles == {"Home", "UnitOfWork"}

    while waiting := [person for person in people if having(person.chat, *CHOICES)]:
        await play.move(waiting[0])
    assert saying(home, "and wins!") and saying(work, "and wins!")


async def test_each_topic_of_a_forum_has_its_own_lobby(play, tg):
    people = await play.people(4)
    forum = await play.group(people, forum=True)
    cards = tg.add_topic(forum, "Cards")
    await play.gather(forum, people[:3], topic=cards)
    await play.say(people[3], forum, "/newgame")

    general = last(forum)
    assert general.topic is None and "1. Dan 👑" in general.text and "2. " not in general.text
    await play.tap(people[0], having(forum, "▶️", topic=cards), "▶️")
    await play.play_out(people)
    assert last(forum).topic == cards and "🏆" in last(forum).text
    assert buttons(general, "✋")


async def test_a_game_in_russian_has_no_english_in_it(play):
    people = await play.people(3, names=("Аня", "Боря", "Вера"), language="ru")
    group = await play.group(people, "Семья")
    await play.gather(group, people)
    await play.tap(people[0], group, "▶️")
    await play.play_out(people)

    for chat in (group, *(person.chat for person in people)):
        for message in chat.history:
            words = message.text + "".join(button.text for button in message.buttons)
            assert not any("a" <= letter <= "z" for letter in words), words


async def test_the_whole_log_is_sent_in_private_even_to_a_spectator(play, tg):
    group, people = await play.game()
    moves = await play.play_out(people)
    spectator = tg.add_person("Dan")
    tg.join(spectator, group)
    await play.follow(spectator, (await play.tap(spectator, group, "📜")).url)

    name, content = last(spectator.chat).document
    lines = content.decode("utf-8-sig").splitlines()
    assert name == "game-1.txt" and lines[-1].startswith("🏆")
    assert sum(bool(re.search(" (lays down|sends|gives) ", line)) for line in lines) == moves


async def test_only_the_latest_logs_are_kept(play, redis_server):
    group, (ann, *_) = await play.lobby()
    for _ in range(LOGS_KEPT + 1):
        await play.tap(ann, group, "▶️")
        await play.say(ann, ann.chat, "/endgame")
        await play.tap(ann, ann.chat, "🏳")
        await play.tap(ann, group, "🔁")

    oldest = next(message for message in group.messages if buttons(message, "📜"))
    assert "no longer kept" in (await play.tap(ann, oldest, "📜")).text
    logs = redis_server.client.keys("*:log:*")
    assert len(logs) == LOGS_KEPT and all(redis_server.client.ttl(log) > 0 for log in logs)
