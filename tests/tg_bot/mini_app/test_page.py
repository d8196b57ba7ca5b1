"""Playing on the page."""

import json

import pytest
from playwright.async_api import expect

from core import Card
from tests.support.driver import CHOICES, having
from tests.support.pages import Pages, code_in

HAND = "apple bat bone dog rat"


@pytest.fixture
async def game(phones):
    """It is the first person's turn. The bat is locked, and the dog would take a bone."""
    group, people = await phones.play.game(3)
    await phones.play.arrange(group, hands={0: HAND}, tables={0: "bat", 2: "bone"})
    return group, people


async def tables(phones, group):
    return (await phones.play.stored(group)).match.game.tables


async def test_a_card_lights_its_targets_and_a_second_tap_plays_it(phones, game):
    group, people = game
    phone = await phones.open(people[0])
    await expect(phone.card("bat")).to_be_disabled()
    await expect(phone("[data-target]")).to_have_count(0)

    await phone.card("dog").click(click_count=2)
    await expect(phone("[data-target]")).to_contain_text(["0→1", "loses 🦴"])
    await phone(".status").click()
    await expect(phone("[data-target]")).to_have_count(0)
    await phone.play("dog", 1)

    await expect(phone("[data-seat='1']").get_by_label("Zombies: 1/5, Dog")).to_be_visible()
    await expect(phone("[data-card]:enabled")).to_have_count(0)
    await expect(phone.page.get_by_role("log")).to_contain_text("Dog")
    assert (await tables(phones, group))[1].zombies == (Card.DOG,)


async def test_the_keyboard_goes_from_card_to_target_and_back_to_the_hand(phones, game):
    group, people = game
    phone = await phones.open(people[0])
    press = phone.page.keyboard.press

    await phone.card("dog").press("Enter")
    await expect(phone("[data-target='1']")).to_be_focused()
    await press("Escape")
    await expect(phone.card("dog")).to_be_focused()
    for key in ("ArrowRight", "Enter", "ArrowDown", "Enter"):
        await press(key)
    await expect(phone("[data-card]")).to_have_count(4)
    assert (await tables(phones, group))[2].zombies == (Card.RAT,)

    for person in people[1:]:
        await phones.play.settle()
        await phones.play.move(person)
    await expect(phone("[data-card]:enabled").first).to_be_focused()


async def test_a_frame_about_someone_else_leaves_the_picked_card_and_the_focus(phones, game):
    _, people = game
    phone = await phones.open(people[0])
    await phone.card("dog").press("Enter")
    target = await phone("[data-target='1']").element_handle()

    async with Pages(phones.play.tg, phones.url) as pages:
        await pages.open(people[1])
        await expect(phone("[data-seat='1']").get_by_label("In the app")).to_be_visible()

    assert await target.evaluate("target => target === document.activeElement")


async def test_a_move_lost_on_a_silent_socket_is_not_sent_again(phones, game):
    group, people = game
    phone, sockets = await phones.new(), []

    def relay(socket):
        server, sent = socket.connect_to_server(), []
        sockets.append(sent)

        def forward(text):
            sent.append(json.loads(text)["type"])
            if "move" not in sent or sent is not sockets[0]:
                server.send(text)

        socket.on_message(forward)

    await phone.page.route_web_socket("**/socket", relay)
    await phone.page.clock.install()
    await phones.open(people[0], phone)
    await phone.card("apple").click(click_count=2)
    await expect(phone("[data-card]:enabled")).to_have_count(0)

    await phone.page.clock.run_for(10_000)
    await phone.play("dog", 1)

    await expect(phone("[data-card]")).to_have_count(4)
    assert [sent.count("move") for sent in sockets] == [1, 1]
    assert (await tables(phones, group))[0].items == (Card.BAT,)


async def test_with_the_bot_gone_the_cards_wait_and_the_page_says_why(phones, game, start_bot):
    _, people = game
    phone = await phones.open(people[0])
    await phone.card("dog").click()

    await start_bot.stop()

    await expect(phone.page.get_by_role("status")).to_have_text("Connecting…")
    await expect(phone("[data-card]:enabled, [data-target]")).to_have_count(0)


async def test_a_reaction_is_shown_and_the_watch_link_copied(phones, game):
    _, people = game
    phone = await phones.open(people[0])
    await phone.page.context.grant_permissions(["clipboard-read"])

    await phone.button("Send a reaction").click()
    await phone.button("😂").click()
    await expect(phone.page.get_by_role("log")).to_contain_text(f"{people[0].first_name}: 😂")

    await phone.button("Menu").click()
    await phone.button("Copy the link").click()
    await expect(phone.page.get_by_role("status")).to_have_text("The link is copied.")
    assert code_in(people[0].chat) in await phone.page.evaluate("navigator.clipboard.readText()")


async def test_a_turn_closes_the_rules_and_goes_to_the_chat_once_the_page_is_hidden(phones, game):
    _, people = game
    phone = await phones.open(people[1])
    await phone.button("Menu").click()
    await phone.button("How to play").click()
    await expect(phone("dialog")).to_contain_text("Twemoji")

    await phones.play.move(people[0])
    await expect(phone("dialog")).to_be_hidden()
    await expect(phone("[data-card]:enabled").first).to_be_visible()
    await phones.play.wait(5)
    assert "seen" in [message["type"] for message in phone.sent]
    assert not having(people[1].chat, *CHOICES)

    await phone.hear("visibility_changed", is_visible=False)
    await expect(phone("[data-seat='1']").get_by_label("In the app")).to_be_hidden()
    await phones.play.wait(3)
    assert having(people[1].chat, *CHOICES)


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
async def test_a_card_flies_unless_motion_is_reduced(phones, game, motion, flies):
    _, people = game
    phone = await phones.open(people[0], await phones.new(motion=motion))
    await phone("#effects").evaluate(
        "layer => new MutationObserver(() => window.flew = true).observe(layer, {childList: true})"
    )

    await phone.play("dog", 2)

    await expect(phone("[data-card]")).to_have_count(4)
    assert await phone.page.evaluate("window.flew === true") == flies
    await expect(phone("#effects > *")).to_have_count(0)


async def test_someone_in_two_games_is_called_to_the_other_and_switches(phones, game):
    play, (_, people) = phones.play, game
    link = phones.link(people[1])
    await play.say(people[1], people[1].chat, "/newgame")
    await play.tap(people[1], people[1].chat, "🤖")
    await play.tap(people[1], people[1].chat, "▶️")
    phone = await phones.open(people[1], link=link)

    await phone.button("Menu. Your games: Your turn").click()
    await phone.button("Against computers").click()

    await expect(phone("h1")).to_have_text("Against computers")
    await expect(phone("[data-card]:enabled").first).to_be_visible()


@pytest.fixture
def short_parts(limits):
    limits["steps_a_part"] = 4


async def test_a_link_opens_the_replay_of_a_finished_game(short_parts, phones):
    play = phones.play
    _, people = await play.game(3)
    code, link = code_in(people[0].chat), phones.link(people[0])
    moves = await play.play_out(people)
    phone = await phones.open(people[0], link=link.replace(code, f"{code}r"))

    await expect(phone(".status")).to_have_text("The game begins")
    await expect(phone(".place .card")).to_have_count(0)
    await phone.button("Next move").click()
    await expect(phone(".place .card")).to_have_count(1)
    await phone.page.get_by_role("slider").press("End")
    await expect(phone(".board")).to_contain_text("Winner!")
    assert int(await phone.page.get_by_role("slider").input_value()) >= moves

    await phone.hear("back_button_pressed")
    await expect(phone("[data-result]")).to_be_visible()


async def test_an_old_ending_replays_its_own_game_while_the_next_one_runs(phones):
    play = phones.play
    group, people = await play.game(3)
    await play.play_out(people)
    links = {person: phones.link(person) for person in people}
    await play.tap(people[0], group, "🔁")
    await play.tap(people[0], group, "▶️")
    on_turn, waiting, _ = await play.seats(group)

    phone = await phones.open(waiting, link=links[waiting])
    await expect(phone.page.get_by_role("slider")).to_be_visible()
    phone = await phones.open(on_turn, link=links[on_turn])  # a turn comes first
    await expect(phone("[data-card]:enabled").first).to_be_visible()
    assert "replay" not in [message["type"] for message in phone.sent]


async def test_a_name_is_only_text(phones):
    play, name = phones.play, "<img src=x>"
    people = await play.people(3, names=["Ann", name, "Cat"])
    group = await play.group(people, title="<b>Us</b>")
    await play.gather(group, people)
    await play.tap(people[0], group, "▶️")

    phone = await phones.open(people[0])

    await expect(phone(".board")).to_contain_text(name)
    await expect(phone("h1")).to_have_text("<b>Us</b>")
