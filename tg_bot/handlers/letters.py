"""One letter of the inbox, from its text to its commit and the answer to its tap."""

import json
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Update

from tg_bot import metrics
from tg_bot.content import Answer
from tg_bot.handlers import happenings, routes
from tg_bot.handlers.attempts import attempt
from tg_bot.handlers.context import Context, Setup
from tg_bot.handlers.requests import Request, read_command, read_tap
from tg_bot.handlers.throttle import Throttle, Verdict
from tg_bot.locales import language
from tg_bot.screens.answers import Done, confirmation
from tg_bot.store import Store
from tg_bot.store.formats import NewerFormat
from tg_bot.store.inbox import Letter
from tg_bot.store.posts import REPORT, Report
from tg_bot.store.work import Work

# Longer than Telegram keeps an update, and so longer than it can repeat one.
TAP_MARK_SECONDS = 3600
MESSAGE_MARK_SECONDS = 26 * 3600

log = logging.getLogger(__name__)


class LetterHandler:
    def __init__(self, store: Store, setup: Setup, answer: Callable[[str, Answer], None]) -> None:
        self._store, self._setup, self._answer = store, setup, answer
        self._throttle = Throttle()

    async def __call__(self, letter: Letter) -> None:
        request = None
        try:
            handle, request = self._read(letter)
            answer = await attempt(self._store, letter, handle)
            metrics.UPDATES.labels("handled" if answer else "repeated").inc()
        except NewerFormat:
            return  # it stays in the inbox for the release that wrote it
        except Exception:
            answer = await self._give_up(letter, request)
        if request and request.query:
            self._answer(request.query, answer or Answer())

    def _read(self, letter: Letter) -> tuple[Callable[[Work], Awaitable[Answer]], Request | None]:
        if letter.kind == "report":
            return partial(self._on_report, REPORT.read(letter.id, letter.text)), None
        update = Update.de_json(json.loads(letter.text))
        request = None
        if update.callback_query:
            request = read_tap(update.callback_query)
        elif update.message:
            request = read_command(update.message, self._setup.bot)
        if request is None:
            return partial(self._on_happening, update), None
        return partial(self._on_request, update, request, self._throttle.judge(request)), request

    async def _on_request(
        self, update: Update, request: Request, verdict: Verdict, work: Work
    ) -> Answer:
        if verdict is Verdict.IGNORE:
            return Answer()
        ask = await routes.begin(Context(work, self._setup), request)
        accepted = verdict is Verdict.ADMIT and await routes.serve(ask)
        if verdict is Verdict.WARN:
            ask.confirm(Done.SLOW_DOWN)
        # A turn's number already rejects a repeat, and turns are most of all updates.
        if not (accepted and request.is_turn):
            _mark(work, update)
        return ask.answer

    async def _on_happening(self, update: Update, work: Work) -> Answer:
        context = Context(work, self._setup)
        if update.my_chat_member:
            await happenings.on_bot_status(context, update.my_chat_member)
        elif update.message:
            await happenings.on_service_message(context, update.message)
        if work.has_read:
            _mark(work, update)
        return Answer()

    async def _on_report(self, report: Report, work: Work) -> Answer:
        await happenings.on_report(Context(work, self._setup), report)
        return Answer()

    async def _give_up(self, letter: Letter, request: Request | None) -> Answer:
        async def set_aside(work: Work) -> str:
            return work.keep_for_inspection(f"letter:{letter.shard}:{letter.id}", letter.text)

        key = await attempt(self._store, letter, set_aside)
        log.exception("set aside an update that keeps failing", extra={"kept_at": key})
        metrics.SET_ASIDE.inc()
        t = language(request.user.language_code if request and request.user else None)
        return Answer(confirmation(Done.FAILED, t))


def _mark(work: Work, update: Update) -> None:
    # An id alone would not do: after a quiet week ids may start again lower.
    if tap := update.callback_query:
        work.mark_seen(f"tap {tap.id}", TAP_MARK_SECONDS)
    elif message := update.message:
        work.mark_seen(f"message {message.chat.id} {message.id}", MESSAGE_MARK_SECONDS)
    elif change := update.my_chat_member:
        name = f"status {update.update_id} {change.chat.id} {change.date}"
        work.mark_seen(name, MESSAGE_MARK_SECONDS)
