"""Today's deal and the ladder by buttons, and a calendar to turn."""

import time
from dataclasses import replace

import pytest

from core import Card, Table, notation, replay
from core.cards import DECK, ITEMS
from core.challenges.deals import Deal
from core.challenges.progress import day_of, end_of
from core.challenges.terms import PLAYER, Terms
from core.computers import Level
from tests.support.clocks import CAN_STEP, SteppingRedis
from tests.support.driver import CHOICES, buttons, having, last
from tg_bot.features.daily.storage import DEAL, progress_of, results_of
from tg_bot.store.records import LOBBY
from tg_bot.store.unit_of_work import UnitOfWork

KNOWN_DEAL = Deal(23, Terms((Level.EASY, Level.NORMAL)), 6, "u2i1h2q2k2e2n2s2j0e0g1a0o1j1b0c0")
# As it was found against the computers of format 9.
OUTDATED_DEAL = Deal(
    28, Terms((Level.NORMAL, Level.NORMAL)), 8, "e0b1f2u2i1h2k2e1n1j0g1b2s2p2t0m2p2c0j0q0h0f0"
)


async def store_deals(store, days=range(3), deal=KNOWN_DEAL):
    """The same one for each of these days from today, so that no test waits for a search."""
    work = UnitOfWork(store)
    await work.fetch()
    today = day_of(work.now.wall)
    for later in days:
        work.put(DEAL, today + later, deal)
    await work.commit()
    return today


def moves_to_par(deal):
    before = (game for game, _ in replay(deal.at_par))
    moves = zip(before, notation.read(deal.line), strict=False)
    return [move for game, move in moves if game.turn == PLAYER]


async def make(play, person, moves):
    for move in moves:
        turn = having(person.chat, *CHOICES)
        for choice in (f":{move.card}", f":{move.card}.{move.target}"):
            for button in buttons(turn, *CHOICES):
                if button.data.endswith(choice):
                    await play.press(person, turn, button)


async def begin(play, person, command="/daily", sign="▶️"):
    await play.say(person, person.chat, command)
    await play.tap(person, last(person.chat), sign)


async def make_par(play, person):
    await begin(play, person)
    await make(play, person, moves_to_par(KNOWN_DEAL))


async def give_up(play, person):
    for _ in ("ask", "confirm"):
        await play.tap(person, last(person.chat), "🏳")


async def progress(play, person):
    return await progress_of(UnitOfWork(play.store), person.id)


async def challenge_lobby(play, person, kind="daily"):
    id = getattr(await progress(play, person), f"{kind}_lobby")
    return await UnitOfWork(play.store).get(LOBBY, id)


async def results(play, day):
    return {rank: n for rank, n in (await results_of(UnitOfWork(play.store), day)).items() if n}


async def card(play, person):
    await play.say(person, person.chat, "/daily")
    return last(person.chat)


async def ranked(play, group, person):
    await play.say(person, group, "/daily")
    return last(group).text.split("\n\n")[1].splitlines()


async def one_item_from_winning(play, person):
    lobby = await challenge_lobby(play, person, "ladder")
    game, rest = lobby.match.game, list(DECK)
    laid = ITEMS[: game.rules.goal - 1]
    for card in (*laid, Card.BOUQUET):
        rest.remove(card)
    hands = ((Card.BOUQUET,), *(tuple(rest.pop() for _ in range(4)) for _ in game.hands[1:]))
    tables = (Table(laid), *game.tables[1:])
    game = replace(game, hands=hands, tables=tables, deck=tuple(rest), discard=(), drawn=None)
    game = replace(game, turns_taken=4 * game.players)
    await play.put(replace(lobby, match=replace(lobby.match, game=game)))
    await play.say(person, person.chat, "/hand")


def offered(rows, sign):
    return next(offer for row in rows for offer in row if offer["label"].startswith(sign))


async def panel(page, data):
    return await page.ask("press", "leaflet", data=data)


async def take(page, rows, sign):
    was = page.state["game"]
    assert not (await page.ask("press", "pressed", data=offered(rows, sign)["press"]))["refusal"]
    await page.until(lambda: page.state["game"] != was and page.moves)


class Calendar(SteppingRedis):
    """It begins at noon in UTC, so that no test meets a midnight by chance."""

    def __init__(self, folder):
        if not CAN_STEP:
            pytest.skip("setting Redis's clock needs Linux and a C compiler")
        super().__init__(folder)
        self.first_day = day_of(time.time()) + 1
        self.turn_to(0)

    def turn_to(self, days_later, hour=12):
        wanted = end_of(self.first_day + days_later - 1) + hour * 3600
        self.set_clock(int(wanted - time.time()))
