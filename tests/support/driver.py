"""Whole-game tests go through this: say, tap, see."""

import asyncio
import random
from dataclasses import replace

from core import Card, Table
from core.cards import DECK
from core.lobby import deadlines, public
from tests.support.button_player import CHOICES, ButtonPlayer, buttons, having
from tg_bot.features.public import queue
from tg_bot.service import pages as page_service
from tg_bot.store.page_presence import PAGE_PRESENCE
from tg_bot.store.records import GROUP, LOBBY, PERSON
from tg_bot.store.status import read_status
from tg_bot.store.unit_of_work import UnitOfWork

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")
MOST_STEPS = 20
MENUS = ("more", "menu")
# The settings' signs, and the names of the buttons that open their panels.
PANELS = {
    "⏳": ("pace?", "usual?"),
    **dict.fromkeys(("❌", "🤖", "🚫"), ("players",)),
    **dict.fromkeys(("🖼", "🌐", "⏱", "🏠", "🧹"), ("setup?", "group?")),
}


def texts(chat):
    return [message.text for message in chat.messages if message.from_bot]


def labels(message):
    return [button.text for button in message.buttons]


def last(chat):
    return [message for message in chat.messages if message.from_bot][-1]


def saying(chat, words):
    return [text for text in texts(chat) if words in text]


def _name(button):
    return (button.data or "").partition(":")[0]


def _opens_paces(button):
    return _name(button) in PANELS["⏳"]


def _named(message, names):
    return next((button for button in message.buttons if _name(button) in names), None)


def _step_in_settings(message, sign):
    back = (one for one in buttons(message, "↩️") if _name(one) in ("setup!", "group", "players"))
    return _named(message, PANELS.get(sign[0], ())) or next(back, None)


class Driver(ButtonPlayer):
    """Every action returns once the bot has nothing left to do."""

    def __init__(self, tg, store, computer_delay=0):
        super().__init__(tg, random.Random(1))
        self.store, self.computer_delay = store, computer_delay

    # Say and tap

    async def say(self, person, chat, text, **how):
        message = self.tg.say(person, chat, text, **how)
        await self.settle()
        return message

    async def tap(self, person, where, sign, containing=""):
        """Tap a button of a message, or the newest such button of a chat.

        One that lies behind ⋯, or on another panel of the settings, takes the taps that lead
        there. If one of those is refused, that tap is returned.
        """
        is_message = hasattr(where, "keyboard")
        chat = where.chat if is_message else where
        for _ in range(MOST_STEPS):
            shown = [where] if is_message else chat.messages[::-1]
            for message in shown:
                fitting = [one for one in buttons(message, sign) if containing in one.text]
                if fitting := [one for one in fitting if "Pace" in sign or not _opens_paces(one)]:
                    return await self.press(person, message, fitting[0])
            steps = [(one, _step_in_settings(one, sign)) for one in shown]
            steps += [(one, _named(one, MENUS)) for one in shown]
            message, step = next((pair for pair in steps if pair[1]), (None, None))
            assert step, f"no {sign} with {containing!r} in {shown}"
            tap = await self.press(person, message, step)
            if tap.text:
                return tap
            if _name(step) in MENUS:
                where, is_message = last(chat), True
        raise AssertionError(f"no way to {sign} with {containing!r} in {where}")

    async def menu(self, person, where):
        """What lies behind its ⋯."""
        await self.tap(person, where, "⋯")
        return last(getattr(where, "chat", where))

    async def press(self, person, message, button):
        """Tap a given button, or send given data."""
        tap = self.send_tap(person, message, button)
        await asyncio.wait_for(tap.answered.wait(), 30)
        await self.settle()
        return tap

    async def follow(self, person, url):
        """In the chat, as where a phone cannot run the app."""
        self.tg.open_link(person, url.replace("?startapp=", "?start="))
        await self.settle()

    async def results(self, person, chat, text=""):
        """Type the bot's name. Returns the query, which has the results."""
        query = self.tg.type_query(person, chat, text)
        await asyncio.wait_for(query.answered.wait(), 30)
        await self.settle()
        return query

    async def send_inline(self, person, chat, text=""):
        """The first result."""
        query = await self.results(person, chat, text)
        return self.tg.send_result(query, query.results[0])

    async def settle(self):
        async with asyncio.timeout(30):
            while not await self._is_idle():
                self.store.has_outgoing.set()  # so that no receipt waits for company
                await asyncio.sleep(0.002)

    async def wait(self, seconds):
        await self.skip(seconds)
        await self.settle()

    async def skip(self, seconds):
        """Move the deadline clock on, and return at once."""
        move = (
            "local value, beat = string.match(redis.call('GET', KEYS[1]), '(%d+) (%d+)') "
            "redis.call('SET', KEYS[1], string.format('%d %s', value + ARGV[1], beat))"
        )
        await self.store.command("EVAL", move, 1, f"{self.store.prefix}clock", int(seconds * 1000))
        self.store.has_timers.set()

    # Whole steps

    async def people(self, count=3, names=NAMES, **details):
        """People who have opened the bot."""
        people = [self.tg.add_person(name, **details) for name in names[:count]]
        for person in people:
            self.tg.say(person, person.chat, "/start")
        await self.settle()
        return people

    async def group(self, people, title="Family", **kind):
        group = self.tg.add_group(title, people, **kind)
        self.tg.add_bot(group)
        await self.settle()
        return group

    async def gather(self, group, people, topic=None):
        await self.say(people[0], group, "/newgame", topic=topic)
        for person in people:
            await self.tap(person, having(group, "✋", topic=topic), "✋")

    async def lobby(self, count=3, **kind):
        people = await self.people(count)
        group = await self.group(people, **kind)
        await self.gather(group, people)
        return group, people

    async def game(self, count=3, **kind):
        """A running game. The people come in the order of play."""
        group, people = await self.lobby(count, **kind)
        await self.tap(people[0], group, "▶️")
        return group, await self.seats(group)

    async def alone(self, computers=2):
        """Someone whose game against computers has begun."""
        (person,) = await self.people(1)
        for _ in range(computers - 1):
            await self.tap(person, person.chat, "🤖")
        await self.tap(person, person.chat, "▶️")
        return person

    async def invitation(self, count=3):
        """An open lobby with no group. Returns its link and its people, the host first."""
        people = await self.people(count)
        await self.tap(people[0], people[0].chat, "💌")
        link = last(people[0].chat).text.split()[-1]
        for friend in people[1:]:
            await self.follow(friend, link)
        return link, people

    async def bystander(self, group, name="Dan"):
        """A plain member of the group, who has opened the bot."""
        (person,) = await self.people(1, names=[name])
        self.tg.join(person, group)
        await self.settle()
        return person

    async def remove(self, by, chat, name, sign="❌"):
        await self.say(by, chat, "/settings")
        await self.tap(by, chat, "❌", name)
        return await self.tap(by, chat, sign)

    async def doze_off(self, sleeper, people):
        """Everyone else plays on, until autopilot has the sleeper's seat."""
        while not having(sleeper.chat, "🙋"):
            person = self.on_turn(people)
            await (self.wait(46) if person in (sleeper, None) else self.move(person))

    def on_turn(self, people):
        waiting = [person for person in people if having(person.chat, *CHOICES)]
        assert len(waiting) <= 1, waiting
        return waiting[0] if waiting else None

    async def move(self, person, message=None):
        """Play any card."""
        message = message or having(person.chat, *CHOICES)
        if buttons(message, *CHOICES):
            await self.play_card(person, message, self.press)

    async def play_out(self, people):
        """Returns the number of moves made."""
        moves = 0
        while person := self.on_turn(people):
            await self.move(person)
            moves += 1
        return moves

    # Behind the scenes

    async def stored(self, group, topic=None):
        """A group's lobby, or for a private chat its person's solo one."""
        work = UnitOfWork(self.store)
        if group.person:
            return await work.get(LOBBY, (await work.get(PERSON, group.id)).solo_lobby)
        return await work.get(LOBBY, (await work.get(GROUP, group.id)).lobbies[topic or 0])

    async def host(self, group):
        return self.tg.people[(await self.stored(group)).host]

    async def seats(self, group, topic=None):
        match = (await self.stored(group, topic)).match
        return [self.tg.people.get(seat.player.id) for seat in match.seats]

    async def arrange(self, group, hands=None, tables=None, deck=(), **changes):
        """Give some seats these cards, by name, and show the turn again. `deck` is top first."""
        lobby = await self.stored(group)
        game, hands, tables = lobby.match.game, hands or {}, tables or {}
        rest = list(DECK)

        def take(names):
            cards = tuple(map(Card, names.split() if isinstance(names, str) else names))
            for card in cards:
                rest.remove(card)
            return cards

        def table(names):
            cards = take(names)
            zombies = tuple(card for card in cards if card.is_zombie)
            return Table(tuple(card for card in cards if card not in zombies), zombies)

        seats = range(game.players)
        laid = tuple(None if (n := tables.get(s, "")) is None else table(n) for s in seats)
        given, top = {seat: take(names) for seat, names in hands.items()}, take(deck)
        for seat in seats:
            if seat not in given:
                size = 0 if laid[seat] is None else 4 + (seat == game.turn)
                given[seat] = take(self.random.sample(rest, size))
        game = replace(
            game,
            hands=tuple(given[seat] for seat in seats),
            tables=laid,
            deck=(*rest, *reversed(top)),
            discard=(),
            face_down=(),
            drawn=given[game.turn][-1],
            **changes,
        )
        await self.put(replace(lobby, match=replace(lobby.match, game=game)))
        if person := self.tg.people.get(lobby.match.on_turn.player.id):
            await self.say(person, person.chat, "/hand")

    async def put(self, lobby):
        work = UnitOfWork(self.store)
        await work.get(LOBBY, lobby.id)
        work.put_lobby(lobby, deadlines.due_at(lobby, self.computer_delay))
        await work.commit()

    async def _is_idle(self):
        if len(self.tg.updates) or not await self._queues_are_empty():
            return False
        # A timer that is being handled is in no queue, but its lobby still says that it is due.
        soon = await self.store.command("ZRANGE", f"{self.store.prefix}timers", 0, 20)
        work = UnitOfWork(self.store)
        await work.fetch(*(kind.key(id) for id in soon for kind in (LOBBY, PAGE_PRESENCE)))
        if await self._is_seating_strangers(work, soon):
            return False
        for id in soon:
            try:
                lobby, pages = await work.get(LOBBY, id), await work.get(PAGE_PRESENCE, id)
                dues = [deadlines.due_at(lobby, self.computer_delay)]
                dues += [page_service.due_at(lobby, pages, self.computer_delay)] if pages else []
            except Exception:  # a test has damaged it
                continue
            if any(due is not None and due <= work.now.clock for due in dues):
                return False
        return await self._queues_are_empty()

    async def _is_seating_strangers(self, work, timers):
        if "wake:" not in timers:
            return "match:" in timers
        waits = {queue.WAITING: public.FILLED_AFTER, queue.HELD: public.LONGEST_WAIT}
        ends = [
            since + seconds
            for which, seconds in waits.items()
            for since in (await work.store.first(which, public.SEATS)).values()
        ]
        return "match:" in timers or min(ends, default=0) <= work.now.clock

    async def _queues_are_empty(self):
        counts = await read_status(self.store)
        return not (counts.entries or counts.urgent_chats or counts.calm_chats or counts.due_timers)


def ratings_in(top):
    """The lines of a group's /top that come before its week."""
    return top.text.split("\n\n")[1].splitlines()
