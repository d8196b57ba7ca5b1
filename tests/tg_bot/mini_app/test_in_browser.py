"""Whole games in real Chromium at phone size, with the real bot, a real Redis and the stand-in."""

import asyncio
import signal
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from core import notation
from tests.support.browser import chromium, node_file
from tests.support.driver import CHOICES, Driver, buttons, having
from tests.support.forwarder import forwarding
from tests.support.phones import Phone, blocked, from_npm
from tests.support.servers import BotProcess, free_port
from tests.support.terminal import warnings_of
from tg_bot.store.records import LOG, log_id
from tg_bot.store.unit_of_work import UnitOfWork

PATIENCE = 30


class Party:
    """A quick game in a group. Whoever has a phone plays in the app, and the rest in the chat."""

    def __init__(self, browser):
        self.browser, self.phones, self.all_phones = browser, {}, []

    async def gather(self, play, count=2):
        self.play, self.tg = play, play.tg
        self.group, people = await play.lobby(count)
        await play.say(people[0], self.group, "/settings")
        for rule in ("⚡", "⚔️") if count == 2 else ("⚡",):
            await play.tap(people[0], self.group, rule)
        await play.tap(people[0], having(self.group, "🚪"), "▶️")
        return await play.seats(self.group)

    def link(self, person, chat=None):
        [button] = buttons(having(chat or person.chat, "🎮"), "🎮")
        return self.tg.launch_url(person, button)

    async def phone(self, script=blocked, **how):
        phone = await Phone.made(
            self.browser, (360, 640), script=script, is_mobile=True, has_touch=True, **how
        )
        self.all_phones.append(phone)
        return phone

    async def open(self, person, url=None, **how):
        phone = self.phones[person] = await self.phone(**how)
        await phone.open(url or self.link(person))
        await expect(phone.cards.first).to_be_visible()
        return phone

    async def match(self):
        """The running one, or else the last."""
        lobby = await self.play.stored(self.group)
        if not lobby.match:
            lobby = (
                await UnitOfWork(self.play.store).get(LOG, log_id(lobby.id, lobby.games))
            ).lobby
        return lobby.match

    async def moves(self):
        return list(notation.read((await self.match()).game.record))

    async def has_moves(self, count):
        async with asyncio.timeout(PATIENCE):
            while len(moves := await self.moves()) < count:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return moves

    async def turn_in_chat(self, person):
        return await self.tg.until(lambda: having(person.chat, *CHOICES), PATIENCE)

    async def move(self):
        match, before = await self.match(), await self.moves()
        person, seat = self.tg.people[match.on_turn.player.id], match.game.turn
        if phone := self.phones.get(person):
            await phone.shows_hand(match.game.hands[seat])
            made = await phone.move(seat)
            assert await self.has_moves(len(before) + 1) == [*before, made]
        else:
            await self.play.settle()
            await self.play.move(person, await self.turn_in_chat(person))
            await self.has_moves(len(before) + 1)

    async def play_out(self):
        while not (match := await self.match()).ending:
            await self.move()
        winner = match.seats[match.game.outcome.winner].player.name
        for phone in self.phones.values():
            await expect(phone.result.get_by_role("heading")).to_contain_text(winner)
        assert match.played_for == ()


@pytest.fixture
async def party():
    expect.set_options(timeout=PATIENCE * 1000)
    async with chromium() as browser:
        yield (party := Party(browser))
    assert [error for phone in party.all_phones for error in phone.errors] == []


@pytest.fixture
async def play(start_bot, tg):
    port = free_port()
    tg.main_web_app = f"http://127.0.0.1:{port}/app"
    return await start_bot(mini_app_url=tg.main_web_app, port=port)


@pytest.fixture
async def replicas(tmp_path, settings):
    """Starts bots as processes behind one address, and returns its forwarder and them."""
    async with AsyncExitStack() as stack:

        async def start(count):
            ports = [free_port() for _ in range(count)]
            front = await stack.enter_async_context(forwarding(*ports))
            own = settings | {"mini_app_url": f"http://127.0.0.1:{front.port}/app"}
            bots = [BotProcess(tmp_path / str(port), **own, port=port) for port in ports]
            for bot in bots:
                await stack.enter_async_context(bot)
            for bot in bots:
                await bot.says("is running")
            return front, *bots

        yield start


async def test_a_game_and_its_rematch_in_the_app_send_no_private_message(play, party, tg):
    people = await party.gather(play, 3)
    await party.open(people[0], motion="no-preference")
    await party.open(people[1], party.link(people[1], party.group))
    await party.open(people[2])
    await play.settle()
    sent = []
    tg.watch(
        lambda chat, message, change: chat.person and change == "send" and sent.append(message)
    )

    await party.play_out()
    await play.settle()
    assert having(party.group, "🔁")

    host = await play.host(party.group)
    await party.phones[host].use("rematch")
    await party.phones[host].use("start")
    for phone in party.phones.values():
        await expect(phone.cards.first).to_be_visible()
    assert await party.moves() == []
    await party.move()
    await play.settle()
    assert sent == []


async def test_app_and_chat_share_a_game_and_a_player_changes_over_in_mid_turn(play, party):
    first, second, third = await party.gather(play, 3)
    await party.open(third)

    # A zombie is picked up in the chat, and given its target in the app.
    await play.arrange(party.group, hands={0: "dog bone apple cheese umbrella"})
    await play.tap(first, first.chat, "🧟")
    assert having(first.chat, "🎯")
    phone = await party.open(first)
    target = await phone.aim(0)
    [move] = await party.has_moves(1)
    assert (move.card, move.target) == ("dog", target)
    await party.move()

    # This turn comes in the app alone, until its player closes that with a card in their hand.
    await party.phones[third].pick()
    await play.settle()
    assert not having(third.chat, *CHOICES)
    await party.phones.pop(third).page.close()
    await party.move()

    await party.play_out()
    await play.settle()
    assert [bool(having(person.chat, "🔁")) for person in (second, third)] == [True, True]


async def test_a_game_in_a_web_client_with_telegrams_own_script(play, party):
    node_file("@twa-dev/sdk")
    first, second = await party.gather(play)
    phone = party.phones[second] = await party.phone(script=from_npm)
    await phone.open_in_web_client(party.link(second))
    await expect(phone.cards.first).to_be_visible()
    assert await phone.app.evaluate("Telegram.WebApp.initDataUnsafe.user.id") == second.id
    await phone.page.wait_for_function("heard.includes('web_app_ready')")

    root = phone.app.locator("html")
    await expect(root).to_have_attribute("data-theme", "light")
    await phone.hear("theme_changed", theme_params={"bg_color": "#212121"})
    await expect(root).to_have_attribute("data-theme", "dark")
    assert await phone.app.evaluate("Telegram.WebApp.colorScheme") == "dark"

    await play.move(first)
    await expect(phone.playable.first).to_be_visible()
    await phone.page.wait_for_function("heard.includes('web_app_trigger_haptic_feedback')")
    assert not having(second.chat, *CHOICES)
    await phone.hear("visibility_changed", is_visible=False)
    await party.turn_in_chat(second)
    await phone.hear("visibility_changed", is_visible=True)
    await party.play_out()


async def test_a_game_where_telegrams_script_is_blocked_or_never_comes(play, party):
    people = await party.gather(play)
    for person, script in zip(people, (blocked, None), strict=True):
        await party.open(person, script=script)
    await party.play_out()
    states = [await phone.app.evaluate("document.readyState") for phone in party.all_phones]
    assert states == ["complete", "interactive"]


async def test_a_game_goes_on_through_sigkills_and_repeats_no_move(replicas, party, tg, store):
    front, bot = await replicas(1)
    people = await party.gather(Driver(tg, store))
    first, second = [await party.open(person) for person in people]

    # The move is made, and the bot dies before its player hears of that.
    await expect(first.playable.first).to_be_visible()
    front.loses = {"down"}
    made = await first.move(0)
    await party.has_moves(1)
    await bot.stop(signal.SIGKILL)
    front.loses = set()
    await bot.start().says("is running")
    await first.shows_hand((await party.match()).game.hands[0])
    await expect(second.playable.first).to_be_visible()

    # The next dies with the bot, unread. It is for its player to make again.
    bot.process.send_signal(signal.SIGSTOP)
    await second.move(1)
    await expect(second.playable).to_have_count(0)
    await bot.stop(signal.SIGKILL)
    await bot.start().says("is running")
    await expect(second.playable.first).to_be_visible()
    assert (await party.moves(), first.moves, second.moves) == ([made], [0], [1])

    await party.play_out()
    assert len(first.moves + second.moves) == len(await party.moves()) + 1
    assert warnings_of(bot) == []


async def test_a_game_across_two_replicas_outlives_one_of_them(replicas, party, tg, store):
    front, doomed, _ = await replicas(2)
    ann, bob = await party.gather(Driver(tg, store))
    moving = await party.open(ann)
    link = party.link(bob).replace(f":{front.port}/", f":{front.ports[1]}/")
    staying = await party.open(bob, link)
    for _ in range(2):
        await party.move()
    assert moving.sockets == 1

    await doomed.stop(signal.SIGKILL)
    await tg.until(lambda: moving.sockets > 1, PATIENCE)
    await party.play_out()
    assert staying.sockets == 1
    assert len(moving.moves + staying.moves) == len(await party.moves())


async def test_when_a_connection_dies_silently_the_chat_takes_over_until_the_page_is_back(
    start_bot, party
):
    port = free_port()
    async with forwarding(port) as front:
        play = await start_bot(mini_app_url=f"http://127.0.0.1:{front.port}/app", port=port)
        _, second = await party.gather(play)
        phone = await party.open(second)
        await party.move()
        await expect(phone.playable.first).to_be_visible()
        assert not having(second.chat, *CHOICES)

        front.loses = {"up", "down"}
        await phone.move(1)
        await play.move(second, await party.turn_in_chat(second))
        await party.move()
        moves = await party.moves()
        front.loses = set()

        await phone.shows_hand((await party.match()).game.hands[1])
        await expect(phone.playable.first).to_be_visible()
        assert (await party.moves(), len(moves), phone.moves) == (moves, 3, [1])
        await party.move()


async def test_altered_init_data_gets_no_game_and_a_page_that_says_what_to_do(play, party):
    ann, bob = await party.gather(play)
    phone = await party.phone()
    await phone.open(party.link(ann).replace(f"253A{ann.id}", f"253A{bob.id}"))
    await expect(phone.page.get_by_text("open the game from Telegram again")).to_be_visible()
    assert (await phone.cards.count(), phone.sockets) == (0, 1)
    assert ann.first_name not in await phone.page.content()
