"""One person's evening alone: today's deal, practice at it, and the ladder."""

import time
from itertools import count
from random import Random

from core.challenges.deals import deal_from
from core.challenges.progress import day_of
from tests.chaos.party import Party
from tests.support.driver import buttons
from tests.support.wire import Action, read_press
from tg_bot.features.daily.storage import DEAL
from tg_bot.store.codes import game_code
from tg_bot.store.unit_of_work import UnitOfWork

PLAY, PLAY_ON, PRACTISE, LOG = "▶️", "▶️ Play on", "🔁 Practise", "📜"
DEALS = {Action.DAILY: Action.PLAY_DAILY, Action.LADDER: Action.CLIMB}


def find_deal(seed):
    seeds = (Random(f"{seed} {number}").getrandbits(128) for number in count())
    return next(filter(None, map(deal_from, seeds)))


async def store_deal(store, deal):
    """For each day that a run may meet. The bot's own search would never end between the kills."""
    work, today = UnitOfWork(store), day_of(time.time())
    await work.fetch()
    for day in range(today - 1, today + 3):
        work.put(DEAL, day, deal)
    await work.commit()


class Challenger(Party):
    """Their private chat stands in for a group. The first game is at today's deal."""

    def __init__(self, *usual):
        super().__init__(*usual)
        [self.person] = self.people
        later = self.random.choices(list(DEALS), (1, 2), k=self.plan.games - 2)
        self._wishes = [Action.DAILY, *later, Action.LADDER]
        self._since = 0  # what was shown earlier is history

    def _place(self):
        return self.people[0].chat

    async def play(self):
        self.tg.say(self.person, self.group, "/start")
        await self._play()

    async def play_on(self):
        self._since, self.ended_at = time.monotonic(), None
        self._endings.clear()
        self._wishes = self._wishes or [Action.DAILY]
        self.players.arrive()
        for kind in DEALS:
            await self._take_on(kind, PLAY_ON)
        await self._play()

    async def _play(self):
        while self._wishes:
            await self._take_on(self._wishes[0], PLAY, PRACTISE)
            self._wishes.pop(0)
        self.players.leave()
        self.ended_at = time.monotonic()

    async def _take_on(self, kind, *signs):
        """Until a game has ended. They ask again only if their asking may have been lost."""
        ended = self._ended()
        while self._ended() == ended:
            losses, page = self.journal.losses, self._page()

            def is_in_vain(losses=losses):
                return self._ended() != ended or self.journal.losses != losses

            if page and self.random.random() < 0.8 and signs != (PLAY_ON,):
                if not await self._ask_on_the_page(page, kind, signs):
                    continue
            elif not await self._ask_in_the_chat(kind, signs, is_in_vain):
                return
            await self._until("an ending", is_in_vain, look_every=0.2)

    async def _ask_in_the_chat(self, kind, signs, is_in_vain):
        """False if the card offers no such thing."""
        asked = self.tg.say(self.person, self.group, f"/{kind}")

        def card():
            newer = (m for m in self.group.messages if m.id > asked.id and not buttons(m, LOG))
            return next((m for m in newer if any(_deals(b.data, kind) for b in m.buttons)), None)

        await self._until(f"the card of /{kind}", lambda: card() or is_in_vain())
        if is_in_vain():
            return True
        if not (offered := buttons(message := card(), *signs)):
            return False
        for _ in range(self.random.randint(1, 2)):
            self.players.send_tap(self.person, message, offered[0])
        return True

    async def _ask_on_the_page(self, page, kind, signs):
        """False if its socket is lost meanwhile."""
        if not (card := await self._press(page, kind)):
            return False
        offers = (offer for row in card["rows"] for offer in row)
        data = next(offer["press"] for offer in offers if offer["label"].startswith(signs))
        answer = await self._press(page, data)
        self.journal.counts["challenges taken on a page"] += bool(answer)
        return answer and answer["type"] == "pressed" and not answer["refusal"]

    async def _press(self, page, data):
        await self._until("a rest", lambda: page.seconds_to_rest <= 0, look_every=0.1)
        had, socket = len(page.pressed), page.sockets[-1]
        if not page.is_watched:
            return None
        page.queue("press", data=data)

        def is_over():
            return page.pressed[had:] or not page.is_open or socket.span.end <= time.monotonic()

        await self._until(f"an answer to {data}", is_over, look_every=0.05)
        return next(iter(page.pressed[had:]), None)

    # Looking

    def _page(self):
        return next((page for page in self.players.pages if page.is_watched), None)

    def _ended(self):
        """The games' codes."""
        for message in self.group.messages:
            if (log := buttons(message, LOG)) and self.players.seen[message][-1].at > self._since:
                press = read_press(log[0].data)
                self._endings.add(game_code(press.lobby, press.game))
        for page in self.players.pages:
            self._endings |= {code for code, at in page.ended.items() if at > self._since}
        return set(self._endings)


def _deals(data, kind):
    return data and read_press(data).action == DEALS[kind]
