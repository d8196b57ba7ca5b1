"""The layers, wired once: one replica from its start to its orderly end."""

import asyncio
import logging
from collections import ChainMap
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from telegram import Bot, User
from telegram.error import InvalidToken, TelegramError

from core import lobby
from core.challenges.progress import Verdict
from core.lobby import MatchView
from tg_bot import problems
from tg_bot.actions import entering
from tg_bot.actions.panels import Epilogue
from tg_bot.bot_api.client import make_bot, seconds_to_wait, why_away
from tg_bot.bot_api.delivery import calls
from tg_bot.bot_api.delivery.dispatcher import Dispatcher
from tg_bot.bot_api.delivery.sender import Sender
from tg_bot.bot_api.intake.catch_up import hear
from tg_bot.bot_api.intake.polling import Poller
from tg_bot.bot_api.intake.webhook import Webhook
from tg_bot.chat import lobby_timer, replies, showing, sparing
from tg_bot.chat.commands import Commands
from tg_bot.chat.members import Roster
from tg_bot.chat.panels import in_chat
from tg_bot.chat.profile import publish_profile, turn_inline_mode_on
from tg_bot.chat.rendering import Renderer
from tg_bot.chat.routes import Routes
from tg_bot.content import AppAddress, Links
from tg_bot.features import Feature
from tg_bot.features.daily import DAILY
from tg_bot.features.inline import INLINE
from tg_bot.features.ladder import LADDER
from tg_bot.features.preferences import PREFERENCES
from tg_bot.features.privacy import PRIVACY
from tg_bot.features.public import PUBLIC
from tg_bot.features.ratings import RATINGS
from tg_bot.features.subscriptions import SUBSCRIPTIONS
from tg_bot.features.usage import USAGE
from tg_bot.limits import LIMITS, Limits
from tg_bot.locales import Language
from tg_bot.mini_app import home
from tg_bot.mini_app.gateway import Gateway
from tg_bot.mini_app.server import MiniApp
from tg_bot.operations.auto_backup import AutoBackup, check_nothing_is_lost
from tg_bot.operations.heartbeat import Heartbeat
from tg_bot.operations.http_server import serving
from tg_bot.service import expiry, pages, reactions
from tg_bot.service.context import Reaction, Setup, TimerHandler, random_seed
from tg_bot.service.thinking import Thinker
from tg_bot.settings import Settings
from tg_bot.store import Store
from tg_bot.store.opening import open_store
from tg_bot.store.outbox import Outbox, Rates
from tg_bot.store.replicas import Replica
from tg_bot.store.timers import LOBBY_TIMER
from tg_bot.tasks import Tasks, cancel
from tg_bot.worker.attempts import attempt
from tg_bot.worker.entries import EntryHandler
from tg_bot.worker.loops import InboxLoop, TimerLoop

# Together with a second each for the server, the receipts and the leases, under 10 s.
HANDLERS_DRAIN_SECONDS = 1
TIMERS_DRAIN_SECONDS = 0.5
ANSWERS_DRAIN_SECONDS = 0.5
CALLS_DRAIN_SECONDS = 3

# In the order of their commands in the menu, and of their inline results.
FEATURES = (INLINE, DAILY, LADDER, RATINGS, PUBLIC, PREFERENCES, PRIVACY, SUBSCRIPTIONS, USAGE)

# What follows from each change to a lobby, in this order and in the same commit.
REACTIONS: Sequence[Reaction] = (
    showing.introduce,
    showing.show_change,
    pages.publish,
    *(reaction for feature in FEATURES for reaction in feature.reactions),
    reactions.call_roll,
    reactions.record_result,
    reactions.find_turning_point,
    reactions.store_lobby,
    reactions.tell_parent,
    reactions.tell_sides,
    reactions.reopen_for_the_line,
)
LISTENERS = [listener for feature in FEATURES for listener in feature.listeners]
TIMERS: Mapping[str, TimerHandler] = {
    LOBBY_TIMER: lobby_timer.on_timer,
    replies.TIMER: replies.remove,
    expiry.TIMER: expiry.on_timer,
    **ChainMap(*(feature.timers for feature in FEATURES)),
}
ACTIONS = ChainMap(entering.ACTIONS, *(feature.actions for feature in FEATURES))
PAGE_ACTIONS = ChainMap(home.ACTIONS, ACTIONS, *(feature.on_page for feature in FEATURES))


def _routes(without_commands: Feature | None = None) -> Routes:
    listed = (feature for feature in FEATURES if feature is not without_commands)
    return Routes(
        Commands([command for feature in listed for command in feature.commands]),
        in_group=ChainMap(*(feature.in_group for feature in FEATURES)),
        in_private=ChainMap(
            {name: in_chat(action) for name, action in ACTIONS.items()},
            *(feature.in_private for feature in FEATURES),
        ),
        inline=ChainMap(*(feature.inline for feature in FEATURES)),
        inline_sources=[source for feature in FEATURES for source in feature.inline_sources],
    )


ROUTES = _routes()

log = logging.getLogger(__name__)


@dataclass(slots=True)
class App:
    store: Store
    username: str = ""
    setup: Setup | None = None  # with the store, all that a front end needs to use the service
    loops: list[asyncio.Task[None]] = field(default_factory=list)
    mini_app: MiniApp | None = None

    async def watch(self) -> None:
        """Waits for ever, unless one of the loops fails."""
        for loop in asyncio.as_completed(self.loops):
            await loop


@asynccontextmanager
async def running(
    settings: Settings,
    in_playground: bool = False,
    limits: Limits = LIMITS,
    new_seed: Callable[[], int] = random_seed,
) -> AsyncIterator[App]:
    """The bot, serving for as long as the block lasts. Raises `CannotRun`.

    In the playground it opens no port for the Mini App: the caller serves `App.mini_app`.
    """
    token, webhook_settings = settings.token, settings.webhook
    url = settings.mini_app
    # The stack is undone in reverse: intake stops first, then handlers, delivery and the leases.
    async with AsyncExitStack() as stack:
        enter, at_exit = stack.enter_async_context, stack.push_async_callback

        def run(loop: Coroutine[Any, Any, None]) -> None:
            app.loops.append(asyncio.create_task(loop))
            at_exit(cancel, app.loops[-1])

        store = await enter(
            open_store(settings.redis_url, settings.data_dir, settings.bot_id, limits=limits)
        )
        app = App(store)
        backup = AutoBackup(store, settings) if settings.keeps_backup else None
        if backup:
            await check_nothing_is_lost(store, backup.file)
            at_exit(backup.finish)
        bot = make_bot(token, settings.bot_api_url, settings.proxy, limits)
        at_exit(bot.request.shutdown)

        replica = Replica(store, polling=not webhook_settings)
        webhook = webhook_settings and Webhook(bot, store, *webhook_settings, replica.is_awaited)
        intake = webhook or Poller(bot, store, replica)
        heartbeat = Heartbeat(replica, lambda: intake.hearing, limits)
        mini_app = app.mini_app = MiniApp(url, token, in_playground, limits) if url else None
        if (port := settings.listening_port) is not None and not in_playground:
            served = (heartbeat.trouble, webhook, mini_app, settings.metrics_public)
            await enter(serving(settings.host, port, store, *served))

        me = await _introduce(bot)
        app.username = me.username or ""
        links = Links(
            app.username,
            AppAddress(url, is_main=bool(me.has_main_web_app)) if url else None,
            is_inline=me.supports_inline_queries or await turn_inline_mode_on(bot, limits),
            has_public_tables=settings.public_tables,
            privacy_url=settings.privacy_url,
            support_url=settings.support_url,
        )
        await heartbeat.beat()
        at_exit(heartbeat.leave)
        run(heartbeat.run())

        rates = Rates(
            settings.rate_overall_per_second,
            settings.rate_group_per_minute,
            settings.rate_private_per_second,
        )
        outbox = Outbox(store, replica.id, rates)
        renderer = Renderer(store, links, _epilogue)
        sender = Sender(bot, outbox, renderer, limits)
        dispatcher = Dispatcher(store, outbox, sender)
        at_exit(dispatcher.drain, CALLS_DRAIN_SECONDS)
        run(dispatcher.run())

        thinker, answers = Thinker(limits.think_seconds), Tasks()
        stack.callback(thinker.close)
        at_exit(answers.finish, ANSWERS_DRAIN_SECONDS)
        roster = Roster(bot, store)
        at_exit(roster.close)
        setup = app.setup = Setup(
            links=links,
            new_lobby=lobby.Settings(
                settings.turn_seconds, pictures=settings.board_style != "text"
            ),
            computer_delay=settings.computer_delay_seconds,
            think=thinker,
            membership=roster.membership,
            solo_delay=settings.solo_delay_seconds,
            hear=partial(hear, store, replica),
            roster=roster,
            secret=token.encode(),
            calls_a_second=settings.rate_overall_per_second,
            limits=limits,
            new_seed=new_seed,
            reactions=REACTIONS,
            listeners=LISTENERS,
            timers=TIMERS,
        )
        timers = TimerLoop(store, setup)
        at_exit(timers.tasks.finish, TIMERS_DRAIN_SECONDS)
        run(timers.run())
        routes = ROUTES if settings.public_tables else _routes(without_commands=PUBLIC)
        entries = EntryHandler(
            store,
            setup,
            routes,
            answer=lambda *tap: answers.start(calls.answer(bot, *tap)),
            offer=lambda *query: answers.start(calls.offer(bot, *query)),
        )
        inbox = InboxLoop(store, replica, entries)
        at_exit(inbox.tasks.finish, HANDLERS_DRAIN_SECONDS)
        run(inbox.run())
        heartbeat.checks += [intake.conflicts.trouble, dispatcher.health.trouble]
        heartbeat.checks += [inbox.in_hand.trouble, timers.in_hand.trouble]

        if mini_app:
            gateway = Gateway(
                store=store,
                setup=setup,
                attempt=partial(attempt, store, None, may_guess=True),
                attend=sparing.attend,
                depart=sparing.depart,
                actions=PAGE_ACTIONS,
                epilogue=_epilogue,
                watch_checks=[check for feature in FEATURES for check in feature.watch_checks],
            )
            run(mini_app.run(gateway))
            at_exit(mini_app.close)
        if webhook:
            await webhook.check()  # a URL that Telegram refuses is a bad start
        run(publish_profile(bot, store, routes.commands.menu))
        run(intake.run())
        if backup:
            run(backup.run())
        yield app


def _epilogue(match: MatchView, verdict: Verdict | None, links: Links, t: Language) -> Epilogue:
    makers = (make for feature in FEATURES for make in feature.epilogues)
    parts = [part for make in makers if (part := make(match, verdict, links, t))]
    return Epilogue(
        [line for part in parts for line in part.lines],
        [row for part in parts for row in part.rows],
    )


async def _introduce(bot: Bot) -> User:
    outage, pause = problems.Outage("Telegram answers."), 0.25
    while True:
        try:
            me = await bot.get_me()
            break
        except InvalidToken:
            raise problems.CannotRun(problems.TOKEN_IS_REJECTED) from None
        except TelegramError as error:
            outage.begin(why_away(error), error)
            pause = min(2 * pause, 5)
            await asyncio.sleep(seconds_to_wait(error) or pause)
    outage.end()
    if me.can_join_groups is False:
        log.warning(problems.GROUPS_ARE_OFF)
    return me
