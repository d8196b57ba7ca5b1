"""One entry of the inbox, from its text to its commit and the answer to its tap."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from tg_bot import metrics
from tg_bot.chat import service_messages, serving
from tg_bot.chat.incoming import Incoming, read_update
from tg_bot.chat.inline_queries import InlineQuery, read_inline_query, results_for
from tg_bot.chat.reports import on_report
from tg_bot.chat.routes import Routes
from tg_bot.content import Answer, InlineResult
from tg_bot.service.context import Context, Setup
from tg_bot.store import Store, StoreAway, inbox
from tg_bot.store.formats import NewerFormat
from tg_bot.store.inbox import InboxEntry
from tg_bot.store.outgoing import REPORT, Report
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.tasks import nap
from tg_bot.worker.attempts import RETRY_SECONDS, attempt
from tg_bot.worker.throttle import Admission, Exemptions, Throttle

# Longer than Telegram keeps an update, and so longer than it can repeat one.
TAP_MARK_SECONDS = 3600
MESSAGE_MARK_SECONDS = 26 * 3600

IGNORED_AT_ONCE = 100
# Leaves the processor to intake, which has to get past a flood to other chats' updates.
REST_AFTER_IGNORING = 0.25

Mark = tuple[str, int]  # what tells an update from all others, and how long to remember it
Handle = Callable[[UnitOfWork], Awaitable[Answer]]

log = logging.getLogger(__name__)


class EntryHandler:
    def __init__(
        self,
        store: Store,
        setup: Setup,
        routes: Routes,
        answer: Callable[[str, Answer], None],
        offer: Callable[[str, Sequence[InlineResult]], None],
    ) -> None:
        self._store, self._setup, self._routes = store, setup, routes
        self._answer, self._offer = answer, offer
        self._throttle = Throttle(setup.limits, Exemptions(store, setup))
        self._ignored: dict[int, list[InboxEntry]] = {}  # by chat

    async def __call__(self, entry: InboxEntry) -> None:
        incoming = None
        try:
            handle, incoming = await self._read(entry)
            if handle is None:
                await self._ignore(entry, incoming)
                return
            await self.end_ignored(entry.chat)
            answer, counted = await attempt(self._store, entry, handle)
            metrics.UPDATES.labels("handled" if counted else "repeated").inc()
            # The first answer may have been lost. A link or pop-up is still true, but a toast
            # would tell of a change that was not made.
            if not counted and answer and not (answer.url or answer.pop_up):
                answer = None
        except NewerFormat:
            return  # it stays in the inbox for the release that wrote it
        except Exception:
            answer = await self._give_up(entry, incoming)
        if incoming and incoming.query:
            self._answer(incoming.query, answer or Answer())

    async def end_ignored(self, chat: int) -> None:
        """Take the entries that were ignored out of the inbox, all in one trip."""
        entries = self._ignored.pop(chat, None)
        while entries:
            try:
                await inbox.discard(self._store, entries)
            except StoreAway:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                metrics.UPDATES.labels("ignored").inc(len(entries))
                return

    async def _ignore(self, entry: InboxEntry, incoming: Incoming | None) -> None:
        query = incoming and incoming.query
        if query and self._throttle.may_answer_ignored(entry.chat, entry.read_at):
            self._answer(query, Answer())
        ignored = self._ignored.setdefault(entry.chat, [])
        ignored.append(entry)
        if len(ignored) >= IGNORED_AT_ONCE:
            await self.end_ignored(entry.chat)
            await nap(self._store.intake_is_level, REST_AFTER_IGNORING)

    async def _read(self, entry: InboxEntry) -> tuple[Handle | None, Incoming | None]:
        if entry.kind == "report":
            return partial(self._on_report, REPORT.read(entry.id, entry.text)), None
        body = json.loads(entry.text)
        if query := read_inline_query(body):
            is_admitted = self._throttle.admits_inline_query(query.user.id, entry.read_at)
            return partial(self._on_inline_query, query) if is_admitted else None, None
        if not (incoming := read_update(body, self._setup.bot)):
            return partial(self._on_service_message, body), None
        admission = await self._throttle.judge(incoming, entry.read_at)
        if admission is Admission.IGNORE:
            return None, incoming
        return partial(self._on_incoming, incoming, admission, _mark_of(body)), incoming

    async def _on_incoming(
        self, incoming: Incoming, admission: Admission, mark: Mark, work: UnitOfWork
    ) -> Answer:
        request = await serving.begin(Context(work, self._setup), incoming)
        accepted = admission is Admission.ADMIT and await serving.serve(request, self._routes)
        if admission is Admission.WARN:
            serving.slow_down(request)
        if incoming.thread:  # among a channel's comments, only a reply to its post is seen
            work.reply_to(incoming.chat, incoming.thread)
        # A turn's number already rejects a repeat, and turns are most of all updates.
        if not (accepted and incoming.is_turn):
            work.mark_seen(*mark)
        return request.answer

    async def _on_inline_query(self, query: InlineQuery, work: UnitOfWork) -> Answer:
        context = Context(work, self._setup)
        self._offer(query.id, await results_for(context, query, self._routes.inline_sources))
        return Answer()

    async def _on_service_message(self, body: dict[str, Any], work: UnitOfWork) -> Answer:
        await service_messages.on_update(Context(work, self._setup), body)
        if work.has_read:
            work.mark_seen(*_mark_of(body))
        return Answer()

    async def _on_report(self, report: Report, work: UnitOfWork) -> Answer:
        await on_report(Context(work, self._setup), report)
        return Answer()

    async def _give_up(self, entry: InboxEntry, incoming: Incoming | None) -> Answer:
        async def set_aside(work: UnitOfWork) -> str:
            return work.keep_for_inspection(f"letter:{entry.shard}:{entry.id}", entry.text)

        key, _ = await attempt(self._store, entry, set_aside)
        log.exception("set aside an update that keeps failing", extra={"kept_at": key})
        metrics.SET_ASIDE.inc()
        return serving.apology(incoming)


def _mark_of(update: dict[str, Any]) -> Mark:
    # An id alone would not do: after a quiet week ids may start again lower.
    if tap := update.get("callback_query"):
        return f"tap {tap['id']}", TAP_MARK_SECONDS
    if "message_id" in (message := update.get("message") or {}):
        return f"message {message['chat']['id']} {message['message_id']}", MESSAGE_MARK_SECONDS
    return json.dumps(update, sort_keys=True), MESSAGE_MARK_SECONDS
