"""Someone with a Telegram account and a watch link, who tries all that a socket lets them send."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from math import inf
from random import Random

from aiohttp import ClientError

from core import Card
from core.challenges.progress import day_of
from tests.chaos.journal import Journal
from tests.chaos.pages import Page
from tests.support.waiting import until
from tests.support.wire import Action, Deed
from tg_bot.actions.buttons import Press
from tg_bot.screens.page.frames import REACTIONS
from tg_bot.store.codes import game_code
from tg_bot.tasks import nap

NAME = "Stranger"
SOCKETS_EACH, STAY_SECONDS = 8, 20  # at most
# Of each kind. Together they are more than the bot keeps of connections that have not signed in.
IDLE_CONNECTIONS = 280
OPENED_AT_ONCE = 30  # so that the kernel's backlog loses none
DROPPED_WITHIN = 30
JUNK = (
    "junk",
    [[[]]],
    {"type": "deal"},
    {"type": "move", "id": -1, "card": "ace"},
    {"type": "seen", "stamp": 2**70},
    {"type": "press", "data": "x" * 9000},
)


async def send_strangers(run):
    """To a group's latest game, a try at today's deal, and the last game of whoever made that."""
    random, tries = Random(run.random.random()), []
    if playing := [one for one in run.groups if not one.ended_at and _codes(one)]:
        tries.append((party := random.choice(playing), _codes(party)[-1]))
    if party := next(filter(_codes, reversed(run.challengers)), None):
        tries += [(party, _codes(party)[0]), (party, _codes(party)[-1])]
    run.in_the_background(_hold_idle_connections(run, random.choice(run.fleet.bots)))
    for party, code in tries:
        run.in_the_background(_intrude(run, random, party, code))
    await asyncio.sleep(2)  # before the next kill


def _codes(party):
    """Of the games that its people have been shown, the oldest first."""
    players = party.players
    shown = [
        (version.at, game_code(press.lobby, press.game))
        for versions in players.seen.values()
        for version in versions
        for press in version.presses
        if press.action in (Action.CARD, Action.MOVE, Action.HAND, Action.LOG)
    ]
    shown += [(at, code) for page in players.pages for code, at in page.games_shown.items() if code]
    return list(dict.fromkeys(code for _, code in sorted(shown)))


async def _intrude(run, random, party, code):
    person = run.tg.add_person(NAME)
    init_data = run.tg.init_data(person, code, auth_date=time.time())
    page = Page(run.fleet, Journal(), random, person, code, init_data)  # to spoil no figures
    party.players.intruders.append(page)
    run.in_the_background(page.run())
    with suppress(TimeoutError):
        async with asyncio.timeout(STAY_SECONDS):
            while len(page.sockets) < SOCKETS_EACH:
                page.changed.clear()
                if page.state:
                    await _try_everything(page, random, code)
                await nap(page.changed, 0.1)
    page.close()


async def _try_everything(page, random, code):
    """On one socket, until its junk has it closed."""
    page.code = code
    page.queue("replay", game=code)
    for card in random.sample(list(Card), 4):
        on_turn = (page.state["board"] or {}).get("on_turn") or 0
        page.ask("move", card=card, target=on_turn, seat=on_turn)
    for deed in random.sample(list(Deed), 4):
        request = page.ask("deed", deed=deed, deals=page.state["deals"])
    page.queue("seen", stamp=random.randrange(50))
    page.queue("react", emoji=REACTIONS[0])
    page.queue("open", game=code)
    page.queue("press", data=Press(Action.PAR_LINE, game=day_of(time.time())).data)
    request.socket.outbox.put_nowait(random.choice(JUNK))
    page.allowance_used_until = 0  # they never rest
    await until(page.changed, lambda: request.socket.span.end < inf)


async def _hold_idle_connections(run, bot):
    """Sockets that never say hello, and connections that send nothing. The bot must drop them."""
    since, kept, door = time.monotonic(), [], asyncio.Semaphore(OPENED_AT_ONCE)

    async def socket(stack):
        return await stack.enter_async_context(await run.fleet.connect_to(bot))

    async def connection(stack):
        reader, writer = await asyncio.open_connection("127.0.0.1", bot.settings["port"])
        stack.callback(writer.close)
        return reader

    async def hold(connect):
        with suppress(ClientError, OSError):  # the bot may be killed meanwhile
            async with AsyncExitStack() as stack:
                async with door:
                    opened = await connect(stack)
                run.journal.counts["idle connections"] += 1
                try:
                    async with asyncio.timeout(DROPPED_WITHIN):
                        async for _ in opened:
                            pass
                except TimeoutError:
                    kept.append(opened)

    await asyncio.gather(*map(hold, (socket, connection) * IDLE_CONNECTIONS))
    if kept and not run.journal.crashes_between(since, time.monotonic()):
        run.journal.problems.append(f"{len(kept)} idle connections were kept {DROPPED_WITHIN} s")
