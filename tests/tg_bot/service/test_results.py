import json

from tests.support.driver import buttons, last, saying
from tg_bot.store import backup
from tg_bot.store.records import LOGS_KEPT


async def everything_stored(play):
    return json.dumps((await backup.take(play.store)).model_dump(), ensure_ascii=False)


async def test_a_result_moves_ratings_and_statistics_once(play, tg):
    group, people = await play.game()
    seats = await play.seats(group)
    await play.play_out(people)
    tg.updates.repeat(tg.updates.last_id)
    winner = next(person for person in seats if f"🏆 {person.first_name}" in last(group).text)
    assert "🏅" in last(group).text and len(last(group).text.split("\n\n")[1].split("\n")) in (2, 3)

    await play.say(winner, group, "/top")
    best, *rest = last(group).text.split("\n")[2:]
    assert best == f"🥇 {winner.first_name} · 1115 · 1 game · 1 win"
    assert all(line.endswith("· 943 · 1 game · 0 wins") for line in rest) and len(rest) == 2

    await play.say(winner, winner.chat, "/stats")
    assert "Games: 1\n🥇 Wins: 1" in last(winner.chat).text
    assert "Best winning streak: 1" in last(winner.chat).text


async def test_a_game_against_computers_alone_moves_no_rating(play):
    group, (ann,) = await play.lobby(1)
    for sign in ("🤖", "🤖", "▶️"):
        await play.tap(ann, group, sign)
    await play.play_out([ann])
    await play.say(ann, group, "/top")
    assert "No ratings yet" in last(group).text
    await play.say(ann, ann.chat, "/stats")
    assert "Games: 1" in last(ann.chat).text


async def test_the_whole_log_is_sent_in_private_even_to_a_spectator(play, tg):
    group, people = await play.game()
    moves = await play.play_out(people)
    spectator = tg.add_person("Dan")
    tg.join(spectator, group)
    await play.follow(spectator, (await play.tap(spectator, group, "📜")).url)

    name, content = last(spectator.chat).document
    lines = content.decode("utf-8-sig").splitlines()
    assert name == "game-1.txt" and lines[-1].startswith("🏆")
    assert sum(" plays " in line or " → " in line for line in lines) == moves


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


async def test_the_how_to_play_picture_is_uploaded_once(play, tg, redis_server):
    ann, bob = await play.people(2)
    for person in (ann, bob):
        await play.say(person, person.chat, "/rules")
    assert ann.chat.messages[-2].file is bob.chat.messages[-2].file

    redis_server.client.set(redis_server.client.keys("*:file:*")[0], "another-bots-file")
    await play.say(ann, ann.chat, "/rules")
    assert sum(bool(message.photo) for message in ann.chat.messages) == 2


async def test_forgetme_leaves_no_trace_and_the_others_play_on(play, tg):
    others = await play.people(2)
    (gone,) = await play.people(1, names=["Zebediah"], username="zeb_the_great")
    group = await play.group([*others, gone])
    await play.gather(group, [gone, *others])
    await play.tap(gone, group, "▶️")
    await play.play_out([gone, *others])
    await play.tap(gone, group, "🔁")
    await play.tap(gone, group, "🔔")
    await play.tap(gone, group, "▶️")
    await play.say(gone, gone.chat, "/play")
    await play.tap(gone, gone.chat, "🤖")
    await play.tap(gone, gone.chat, "▶️")

    await play.say(gone, gone.chat, "/forgetme")
    await play.tap(gone, gone.chat, "↩️")
    assert "Zebediah" in await everything_stored(play)
    await play.say(gone, gone.chat, "/forgetme")
    await play.tap(gone, gone.chat, "🗑")
    assert "I have forgotten you" in last(gone.chat).text

    keys = (await backup.take(play.store)).keys
    records = json.dumps([key.model_dump() for key in keys if "pace:" not in key.name])
    assert "Zebediah" not in records and "zeb_the_great" not in records
    assert str(gone.id) not in records
    assert "Zebediah" not in saying(group, "Now playing")[0]

    await play.play_out(others)
    await play.say(others[0], group, "/top")
    assert last(group).text.count("2 games") == 2 and "🥉" not in last(group).text
    await play.say(gone, gone.chat, "/stats")
    assert "haven't finished a game" in last(gone.chat).text
