from core.lobby.state import MINUTE
from tests.support.driver import CHOICES, buttons, having, last, saying
from tests.support.groups import send_unoffered
from tests.support.wire import Action


async def choose(play, group, host, *signs):
    await play.say(host, group, "/settings")
    for sign in (*signs, "✅"):
        await play.tap(host, group, sign)


async def test_only_the_host_or_an_admin_changes_settings(play, tg):
    group, (ann, bob, cat) = await play.lobby()
    assert "Only the host" in (await play.tap(bob, group, "⚙️")).text

    await play.tap(ann, group, "⚙️")
    assert "Only the host" in (await play.tap(bob, group, "⚡")).text
    tg.promote(cat, group)
    await play.tap(cat, group, "⚡")
    assert "Collect 4 items" in having(group, "✋").text and "⚡ Quick" in having(group, "✋").text
    await play.tap(cat, group, "✅")
    assert not saying(group, "Settings")


async def test_house_rules_are_explained_where_chosen_and_in_that_lobbys_rules(play):
    group, (ann, bob, _) = await play.lobby()
    await play.tap(ann, group, "⚙️")
    assert "🚁 Helicopter: After 12 rounds" in last(group).text
    await play.tap(ann, group, "🚁")

    for chat in (group, bob.chat):
        await play.say(bob, chat, "/rules")
        assert "House rules here\n🚁 Helicopter:" in last(chat).text and "⚡" not in last(chat).text


async def test_a_duel_is_for_two_and_a_rematch_swaps_who_starts(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "⚙️")
    assert not having(group, "⚔️")
    duel = buttons(having(group, "⚡"), "⚡")[0].data.replace("quick", "duel")
    assert "for two" in (await play.press(ann, having(group, "⚡"), duel)).text
    await play.tap(cat, group, "🚪")
    await play.tap(ann, group, "⚔️")
    tap = await send_unoffered(play, cat, having(group, "🚪"), Action.JOIN)
    assert "All the seats" in tap.text

    starters = []
    for _ in range(4):
        await play.tap(ann, group, "▶️")
        starters.append(play.on_turn([ann, bob]))
        await play.say(ann, group, "/endgame")
        await play.tap(ann, group, "🏳")
        await play.tap(ann, group, "🔁")
    assert starters in ([ann, bob, ann, bob], [bob, ann, bob, ann])


async def test_house_rules_do_not_change_during_a_game(play):
    group, (ann, *_) = await play.lobby()
    await play.tap(ann, group, "⚙️")
    panel = last(group)
    quick = buttons(panel, "⚡")[0]
    await play.tap(ann, group, "▶️")
    assert "already on" in (await play.press(ann, panel, quick)).text


async def test_the_host_picks_a_computers_level_and_a_hard_one_plays(play):
    group, (ann,) = await play.lobby(1)
    for _ in range(3):
        await play.tap(ann, group, "🤖")
    await play.tap(ann, group, "⚙️")
    await play.tap(ann, group, "🤖", "Bolt: normal")
    await play.tap(ann, group, "❌", "Gizmo")
    assert "2. 🤖 Bolt · hard\n3. 🤖 Pixel · normal" in having(group, "✋").text

    await play.tap(ann, group, "▶️")
    await play.play_out([ann])
    assert "🏆" in last(group).text


async def test_removing_a_player_is_confirmed_and_keeps_them_out_of_this_game(play):
    group, (ann, bob, _) = await play.lobby()
    await play.tap(ann, group, "▶️")
    await play.say(ann, group, "/settings")
    await play.tap(ann, group, "❌", "Bob")
    assert last(group).text == "Remove this player: Bob?"
    await play.tap(ann, group, "❌")

    assert "removed from this game" in saying(bob.chat, "Autopilot is playing")[0]
    assert "next one" in (await play.tap(bob, group, "✋")).text
    assert "not playing" in (await play.tap(bob, group, "👀")).text


async def test_a_group_speaks_its_openers_language_until_one_is_chosen(play):
    ann, bob = await play.people(2)
    (anya,) = await play.people(1, names=["Аня"], language="ru")
    group = await play.group([ann, bob, anya])
    await play.gather(group, [anya, ann])
    assert "Зомби" in last(group).text
    assert (await play.tap(bob, group, "✋")).text == "You're in!"

    await play.say(anya, group, "/language")
    await play.tap(anya, group, "English")
    assert "Ready to start" in having(group, "✋").text
    await play.say(anya, group, "/help")
    assert "Gather a game" in last(group).text


async def test_a_private_language_is_chosen_and_changes_the_turn_on_screen(play):
    _, (first, *_) = await play.game()
    turn = last(first.chat)
    await play.say(first, first.chat, "/language")
    await play.tap(first, first.chat, "Русский")
    assert "Your turn" not in turn.text and buttons(turn, *CHOICES)
    await play.say(first, first.chat, "/help")
    assert "Зомби" in last(first.chat).text


async def test_a_majority_calls_the_helicopter_from_round_twelve(play):
    group, (first, second, third) = await play.game()
    await play.arrange(group, hands={0: "bone"}, turns_taken=30)
    assert not having(first.chat, "🚁")
    await play.arrange(group, hands={0: "bone"}, turns_taken=33)
    await play.tap(first, first.chat, "🚁")
    assert buttons(await play.menu(first, group), "🚁")[0].text.endswith("1/2")
    assert "already voted" in (await play.tap(first, group, "🚁")).text

    await play.tap(third, group, "🚁")
    assert "The helicopter is circling!" in last(group).text
    assert not having(group, "🚁") and "may land" in last(first.chat).text
    await play.move(first)
    assert "may land" in last(second.chat).text or "🏆" in last(second.chat).text


async def test_the_host_ends_a_game_after_a_confirmation(play, tg):
    group, people = await play.lobby()
    await play.tap(people[0], group, "▶️")
    await play.say(tg.add_person("Zed"), group, "/endgame")
    assert "not playing" in last(group).text

    await play.say(people[0], group, "/endgame")
    await play.tap(people[0], group, "↩️")
    assert play.on_turn(people)
    await play.say(people[0], group, "/endgame")
    await play.tap(people[0], group, "🏳")
    assert "no winner" in last(group).text and not play.on_turn(people)
    assert not having(group, "🏳") and not having(group, "👀")


async def test_when_the_host_has_vanished_a_majority_ends_the_game(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "▶️")
    await play.say(bob, group, "/endgame")
    await play.tap(bob, group, "🏳")
    assert "1 of 2" in last(group).text and play.on_turn([ann, bob, cat])
    await play.tap(cat, group, "🏳")
    assert "no winner" in last(group).text


async def test_when_the_host_has_vanished_another_player_takes_the_lobby_over(play):
    group, (_, bob, _) = await play.lobby()
    await play.wait(10 * MINUTE)
    await play.tap(bob, group, "👑")
    await play.tap(bob, group, "⚙️")
    await play.tap(bob, group, "❌", "Ann")
    await play.tap(bob, group, "❌")
    await play.tap(bob, having(group, "✋"), "🤖")
    assert "1. Bob 👑" in having(group, "🚪").text
    await play.tap(bob, having(group, "🚪"), "▶️")
    assert len(await play.seats(group)) == 3


async def test_the_board_switches_between_picture_and_text_during_a_game(start_bot):
    play = await start_bot(board_style="picture")
    group, people = await play.lobby()
    await play.tap(people[0], group, "▶️")
    board = last(group)
    picture = board.photo
    await play.move(play.on_turn(people))
    assert board.photo != picture and "Now playing" in board.text and not board.deleted

    await choose(play, group, people[0], "🖼")
    assert board.deleted and not having(group, "👀").photo
    await choose(play, group, people[0], "🖼")
    assert having(group, "👀").photo

    await play.play_out(people)
    assert last(group).photo and "🏆" in last(group).text
