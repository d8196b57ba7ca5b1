"""A screen shows what most people want next, and the rest lies behind ⋯."""

import pytest

from tests.support.driver import CHOICES, buttons, having, labels, last, saying
from tests.support.nights import CROWD

BOARD, LOBBY, PANEL = 4, 6, 8


def signs(message):
    return [label.split()[0] for label in labels(message)]


@pytest.fixture(params=["with the app", "without"])
def app(request):
    return request.getfixturevalue("pages") if request.param == "with the app" else None


async def test_a_board_has_four_buttons_and_one_of_them_means_play(app, play):
    group, (first, *_) = await play.game()
    assert signs(having(group, "👀")) == ["🎮" if app else "🃏", "👀", "✋", "⋯"]

    menu = await play.menu(first, group)
    assert signs(menu) == ["🃏", "🗃", "⏸", "⚙️", "🏳", "↩️"]
    await play.tap(first, menu, "⏸")
    assert menu.deleted and signs(having(group, "👀"))[1:] == ["👀", "▶️", "⋯"]
    assert "✋" in signs(await play.menu(first, group))


async def test_a_menu_outlasts_a_refusal_and_other_taps_but_not_its_game(play):
    group, (first, *_) = await play.game()
    board, bystander = having(group, "👀"), await play.bystander(group)
    menu = await play.menu(bystander, board)
    assert "not playing" in (await play.tap(bystander, menu, "⏸")).text
    await play.tap(first, board, "👀")
    assert not menu.deleted
    await play.tap(bystander, menu, "↩️")
    assert menu.deleted

    menu = await play.menu(first, board)
    await play.say(await play.host(group), group, "/endgame")
    await play.tap(await play.host(group), last(group), "🏳")
    assert menu.deleted


async def test_a_lobby_of_ten_has_one_way_to_start(app, play):
    people = await play.people(10, CROWD)
    group = await play.group(people)
    await play.gather(group, people)
    lobby = having(group, "✋")
    assert len(lobby.buttons) <= LOBBY
    assert [sign for sign in signs(lobby) if sign in ("▶️", "👥", "🏆")] == ["👥"]

    menu = await play.menu(people[1], lobby)
    assert signs(menu)[:2] == ["▶️", "🏆"]
    await play.tap(people[1], menu, "🏆")
    assert menu.deleted and saying(group, "The cup")


async def test_no_screen_of_a_crowded_evening_has_too_many_buttons(app, play, tg):
    people = await play.people(16, CROWD)
    group = await play.group(people)
    await play.gather(group, people)
    host = people[0]
    await play.say(host, group, "/settings")
    await play.tap(host, group, "⏱")
    await play.tap(host, group, "❌", people[-1].first_name)
    await play.tap(host, group, "🚫")
    await play.tap(host, group, "⏳", "5 min")
    await play.tap(host, group, "🏠")
    await play.tap(host, last(group), "⏳", "5 min")
    await play.tap(host, last(group), "🌐")
    await play.tap(host, having(group, "✋"), "▶️")
    for person, chat in ((host, group), (host, host.chat)):
        await play.say(person, chat, "/board")
        await play.menu(person, chat)

    for message in (one for chat in tg.chats.values() for one in chat.history):
        is_a_lobby = "Run for your lives!" in message.text and buttons(message, "🚪")
        most = BOARD if buttons(message, "👀") else LOBBY if is_a_lobby else PANEL
        assert len(message.buttons) <= most or buttons(message, *CHOICES), message


async def test_the_host_is_not_offered_to_remove_herself_but_an_admin_is(play, tg):
    group, (host, *_) = await play.lobby()
    await play.say(host, group, "/settings")
    await play.tap(host, group, "👥")
    assert labels(last(group)) == ["❌ Bob", "❌ Cat", "↩️ Back"]

    admin = await play.bystander(group)
    tg.promote(admin, group)
    await play.say(admin, group, "/settings")
    await play.tap(admin, group, "👥")
    assert labels(last(group))[:3] == ["❌ Ann", "❌ Bob", "❌ Cat"]


async def test_a_turn_can_last_five_minutes(play):
    group, people = await play.lobby()
    await play.tap(people[0], group, "⚙️")
    await play.tap(people[0], group, "⏳", "5 min")
    await play.tap(people[0], group, "▶️")
    first = play.on_turn(people)
    for _ in range(4):
        await play.wait(74)
    assert play.on_turn(people) is first
    await play.wait(6)
    assert play.on_turn(people) is not first


@pytest.mark.parametrize(("sign", "seats"), [("⚔️", 2), ("🤖", 3)])
async def test_two_people_are_offered_a_duel_or_a_computer(play, sign, seats):
    group, (_, bob) = await play.lobby(2)
    await play.tap(bob, group, "▶️")
    question = last(group)
    assert signs(question) == ["⚔️", "🤖", "⏳"]
    button = buttons(question, sign)[0]
    await play.press(bob, question, button)
    assert "already on" in (await play.press(bob, question, button)).text
    assert question.deleted and len(await play.seats(group)) == seats


async def test_a_third_person_takes_the_question_away(play):
    group, (ann, _) = await play.lobby(2)
    await play.tap(ann, group, "▶️")
    question = last(group)
    await play.tap(await play.bystander(group), group, "✋")
    assert question.deleted


async def test_a_first_turn_has_only_its_cards_and_a_way_to_the_rest(start_bot):
    play = await start_bot(board_style="picture")
    ann = await play.alone()
    turn = having(ann.chat, *CHOICES)
    assert [sign for sign in signs(turn) if not sign.startswith(CHOICES)] == ["⋯"]
    assert signs(await play.menu(ann, turn)) == ["📝", "🗃", "⏸", "⚙️", "🏳", "↩️"]


async def test_anyone_can_look_through_the_discards(play):
    group, (first, *_) = await play.game()
    bystander = await play.bystander(group)
    assert (await play.tap(bystander, group, "🗃")).text == "The discard pile is empty."
    await play.arrange(group, hands={0: "bone"}, tables={0: "dog"})
    await play.tap(first, first.chat, "🎒")
    tap = await play.tap(bystander, group, "🗃")
    assert tap.alert and tap.text == "Discard pile\n\n🎒🦴×1\n\n🧟🦴×1"


@pytest.mark.parametrize("text", ["hello", "/nonsense"])
async def test_anything_unknown_gets_one_line_and_a_player_gets_their_cards(play, text):
    (ann,) = await play.people(1)
    await play.say(ann, ann.chat, text)
    assert last(ann.chat).text == "I didn't get that. Tap a button, or see /help."
    await play.tap(ann, last(ann.chat), "🤖")
    await play.tap(ann, ann.chat, "▶️")
    await play.say(ann, ann.chat, text)
    assert buttons(last(ann.chat), *CHOICES)


async def test_a_refused_command_has_the_button_that_mends_it(play):
    group, _ = await play.lobby()
    dan = await play.bystander(group)
    await play.say(dan, group, "/leave")
    refusal = last(group)
    assert "no seat" in refusal.text
    await play.tap(dan, refusal, "✋")
    assert (await play.stored(group)).player(dan.id)
