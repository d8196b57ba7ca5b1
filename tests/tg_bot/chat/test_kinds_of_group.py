"""Groups that forbid posting, stop being forums, carry a channel's comments or are upgraded."""

import pytest

from tests.support.driver import buttons, having, last, saying, texts

GREETING = "Nobody needs to know the rules"


async def announcement_group(play, people):
    group = play.tg.add_group("News", people, supergroup=True)
    group.members_may_post = False
    play.tg.add_bot(group)
    await play.settle()
    return group


async def test_a_lobby_that_was_refused_appears_once_the_bot_is_an_admin(play, tg):
    (ann,) = await play.people(1)
    group = await announcement_group(play, [ann])
    await play.say(ann, group, "/newgame")
    assert not texts(group)

    tg.promote_bot(group)
    await play.settle()
    await play.tap(ann, group, "✋")
    assert len(texts(group)) == 1 and not saying(ann.chat, "I can't post")


async def test_a_greeting_that_was_refused_comes_once_the_bot_is_an_admin(play, tg):
    group = await announcement_group(play, await play.people(1))
    tg.promote_bot(group)
    await play.settle()
    assert len(saying(group, GREETING)) == 1


async def test_a_promotion_changes_nothing_where_nothing_was_refused(play, tg):
    group, (first, *_) = await play.game(supergroup=True)
    shown = len(group.history)
    tg.promote_bot(group)
    await play.say(first, group, "now it can read all this")
    assert len(group.history) == shown


async def test_a_command_finds_out_that_members_may_post_again(play):
    group, (first, *_) = await play.game(supergroup=True)
    group.members_may_post = False
    await play.say(first, group, "/board")
    assert saying(first.chat, "I can't post")
    group.members_may_post = True
    await play.say(first, group, "/board")
    assert buttons(group.messages[-1], "👀") and not saying(first.chat, "I can't post")


async def test_games_go_on_in_the_one_chat_when_topics_are_turned_off(play, tg):
    people = await play.people(6)
    group, tables = await play.group(people, forum=True), (people[:3], people[3:])
    topics = [tg.add_topic(group, name) for name in ("Cards", "More cards")]
    for topic, table in zip(topics, tables, strict=True):
        await play.gather(group, table, topic)
        await play.tap(table[0], having(group, "▶️", topic=topic), "▶️")
    await play.say(people[0], group, "/board")
    assert "No game is on" in last(group).text, "General is a topic of its own"

    tg.turn_topics_off(group)
    for table in tables:
        await play.say(table[0], group, "/board")
        assert all(person.first_name in last(group).text for person in table)
    await play.say(people[3], group, "/pause")
    assert [bool((await play.stored(group, t)).match.pause) for t in topics] == [False, True]
    await play.play_out(tables[0])
    assert "🏆" in last(group).text


@pytest.mark.parametrize("command", ["/help", "/rules", "/top", "/start", "/board", "/language"])
@pytest.mark.parametrize("depth", [1, 2])
async def test_a_command_among_comments_is_answered_there(play, tg, command, depth):
    group, (ann, bob, _) = await play.lobby(supergroup=True)
    above = post = tg.post_in_channel(group, "Who wants to play?")
    if depth == 2:
        above = await play.say(bob, group, "me!", reply_to=post)
    if command == "/start":
        await play.store.command("DEL", f"{play.store.prefix}group:{group.id}")  # greeted just now
    said = await play.say(ann, group, command, reply_to=above)
    answers = [message for message in group.messages if message.id > said.id]
    assert answers and all(message.reply_to is post for message in answers)


async def test_a_game_opened_among_comments_stays_there_until_it_is_called_out(play, tg):
    people = await play.people()
    group = await play.group(people, supergroup=True)
    post = tg.post_in_channel(group, "Who wants to play?")
    await play.say(people[0], group, "/newgame", reply_to=post)
    for person in people:
        await play.tap(person, group, "✋")
    await play.tap(people[0], group, "▶️")
    await play.play_out(people)
    await play.tap(people[0], group, "🔁")
    assert all(m.reply_to is post for m in group.history if m.id > post.id)

    await play.say(people[0], group, "/newgame")
    await play.tap(people[0], group, "▶️")
    assert buttons(last(group), "👀") and last(group).reply_to is None


async def test_a_game_outlives_the_post_that_it_was_under(play, tg):
    group, (ann, *_) = await play.lobby(supergroup=True)
    post = tg.post_in_channel(group, "Who wants to play?")
    await play.say(ann, group, "/newgame", reply_to=post)
    tg.delete(post)
    await play.tap(ann, group, "▶️")
    assert buttons(last(group), "👀")


async def test_a_plain_reply_is_no_comment(play):
    group, (ann, *_) = await play.lobby(supergroup=True)
    await play.say(ann, group, "/help", reply_to=last(group))
    assert "/newgame" in last(group).text and last(group).reply_to is None


@pytest.mark.parametrize("joined_after", [0, 1, 2])
@pytest.mark.parametrize("playing", [True, False])
async def test_an_upgrade_brings_no_greeting(play, tg, joined_after, playing):
    group = (await play.game())[0] if playing else await play.group(await play.people(1))
    supergroup = tg.migrate(group, joined_after=joined_after)
    await play.settle()
    assert len(supergroup.history) == playing and not saying(supergroup, GREETING)


async def test_a_leaving_counts_though_the_upgrade_is_heard_of_first(play, tg):
    group, (_, bob, _) = await play.lobby()
    supergroup = tg.migrate(group)
    await play.settle()
    tg.leave(bob, group)
    await play.settle()
    assert "Bob" not in having(supergroup, "✋").text


@pytest.mark.parametrize("supergroup", [False, True])
async def test_a_new_group_is_greeted_once_in_the_language_of_whoever_adds_the_bot(
    play, supergroup
):
    group = await play.group(await play.people(1, language="de"), supergroup=supergroup)
    await play.bystander(group)
    assert len(texts(group)) == 1 and "Kartenspiel" in last(group).text


async def test_telegrams_own_messages_in_private_are_not_answered(play, tg):
    (ann,) = await play.people(1)
    shown, where = len(ann.chat.history), {"chat": {"id": ann.id}, "from": {"id": ann.id}}
    tg.pin(ann, last(ann.chat))
    for number, kind in enumerate(("message_auto_delete_timer_changed", "not_invented_yet"), 100):
        tg.updates.push({"message": where | {"message_id": number, kind: {}}})
    await play.settle()
    assert len(ann.chat.history) == shown

    tg.updates.push({"message": where | {"message_id": 200, "sticker": {"emoji": "🧟"}}})
    await play.settle()
    assert "I didn't get that" in last(ann.chat).text


async def test_a_channels_direct_messages_are_no_group(play, tg):
    (ann,) = await play.people(1)
    letterbox = tg.add_group("News", [ann], supergroup=True)
    letterbox.bot_status = "administrator"
    chat = {"id": letterbox.id, "type": "supergroup", "is_direct_messages": True}
    tg.updates.push(
        {"message": {"message_id": 2, "chat": chat, "from": {"id": ann.id}, "text": "/play"}}
    )
    await play.settle()
    assert not texts(letterbox)
