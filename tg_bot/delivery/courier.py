"""Delivers one post with at most one call, and says what should happen next."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from telegram import Bot
from telegram.error import ChatMigrated, TelegramError, TimedOut

from tg_bot import metrics
from tg_bot.bot_api import seconds_to_wait
from tg_bot.content import Attachment, Drawn, Recipe
from tg_bot.delivery import calls
from tg_bot.delivery.failures import Failure, classify
from tg_bot.store import StoreAway
from tg_bot.store.formats import NewerFormat
from tg_bot.store.outbox import Loan, Outbox, Receipt
from tg_bot.store.posts import Act, Post, Report, Slot, Trouble

# Takes what to draw, whether it is for a group, and whether pictures are allowed there.
Draw = Callable[[Recipe, bool, bool], Awaitable[Drawn | None]]

TEXT_INSTEAD_SECONDS = 300
PHOTO_TRIES = 3
LONGEST_RETRY_SECONDS = 10

log = logging.getLogger(__name__)

# One thread: drawing holds the interpreter's lock, so more would only slow the event loop.
_easel = ThreadPoolExecutor(1, "easel")


@dataclass(slots=True)
class _Errand:
    """One try at a post, and what has been decided about it so far."""

    loan: Loan
    post: Post
    attachment: Attachment | None = None
    sending: bool = False

    @property
    def message(self) -> int | None:
        tapped, slot = self.post.message, self.loan.slot
        return tapped if tapped and tapped != slot.lost_message else slot.message

    @property
    def has_photo(self) -> bool:
        return self.attachment is not None and self.attachment.file_name is None

    @property
    def is_buried(self) -> bool:
        limit = self.post.repost_after
        return bool(limit and self.message and self.loan.clock - self.loan.slot.sent_at >= limit)

    @property
    def wants_repost(self) -> bool:
        return self.post.act is not Act.CLOSE and (bool(self.loan.repost) or self.is_buried)

    def settled(self, slot: Slot | None = None, called: bool = True) -> Receipt:
        slot = slot or self.loan.slot
        keeps_slot = self.post.act in (Act.SHOW, Act.REFRESH) and slot.message is not None
        return Receipt(self.loan, replace(slot, failures=0) if keeps_slot else None, called=called)

    def again(self, slot: Slot | None = None, wait: float = 0) -> Receipt:
        return Receipt(self.loan, slot or self.loan.slot, settled=False, wait=wait)

    def again_as_text(self) -> Receipt:
        until = self.loan.clock + TEXT_INSTEAD_SECONDS
        return self.again(replace(self.loan.slot, no_photos_until=until, failures=0))

    def reported(self, trouble: Trouble, new_chat: int | None = None) -> Receipt:
        return replace(self.settled(), report=Report(trouble, self.post, self.loan.clock, new_chat))


class Courier:
    def __init__(self, bot: Bot, outbox: Outbox, draw: Draw) -> None:
        self._bot, self._outbox, self._draw = bot, outbox, draw

    async def deliver(self, loan: Loan, post: Post) -> Receipt:
        errand = _Errand(loan, post)
        try:
            try:
                return await self._try(errand)
            except TelegramError as error:
                return await self._recover(errand, error)
        except (StoreAway, NewerFormat):
            return replace(errand.again(wait=1), called=False)
        except Exception:
            log.exception("could not draw a post", extra={"chat": post.chat, "slot": post.slot})
            return errand.again_as_text() if errand.has_photo else errand.settled(called=False)

    async def _try(self, errand: _Errand) -> Receipt:
        post, message = errand.post, errand.message
        may_send = post.act in (Act.SHOW, Act.NOTIFY) or errand.wants_repost
        if post.act is Act.REMOVE:
            if message:
                await self._bot.delete_message(post.chat, message)
            return errand.settled(called=bool(message))
        drawn = await self._drawn(errand) if message or may_send else None
        if drawn is None:
            return errand.settled(called=False)
        if post.act is Act.SET_BUTTONS:
            await calls.set_buttons(self._bot, post.chat, message, drawn.screen.keyboard)
            return errand.settled()
        return await self._show(errand, drawn)

    async def _drawn(self, errand: _Errand) -> Drawn | None:
        content, loan = errand.post.content, errand.loan
        if isinstance(content, Recipe):
            return await self._draw(content, loan.chat < 0, loan.clock >= loan.slot.no_photos_until)
        return Drawn(content) if content else None

    async def _show(self, errand: _Errand, drawn: Drawn) -> Receipt:
        post, old, now = errand.post, errand.loan.slot, errand.loan.clock
        errand.attachment, message = drawn.attachment, errand.message
        file = await self._file(drawn.attachment) if drawn.attachment else None
        if errand.loan.is_running_out:
            raise TimedOut
        # Text can be edited into a photo, but never the reverse.
        editable = errand.has_photo or not old.is_photo
        if message and editable and not errand.wants_repost:
            await calls.edit(self._bot, post.chat, message, drawn.screen, file)
            return self._shown(errand, message, old.sent_at or now)
        errand.sending = True
        if post.first_is_loud and not old.first_sent_at:
            post = replace(post, silent=False)
        sent = await calls.send(self._bot, post, drawn, file)
        if drawn.attachment and drawn.attachment.reuse_as and isinstance(file, bytes):
            await self._outbox.remember_file(drawn.attachment.reuse_as, sent.photo)
        return replace(self._shown(errand, sent.message, now), sent_anew=True)

    def _shown(self, errand: _Errand, message: int, sent_at: float) -> Receipt:
        post, old = errand.post, errand.loan.slot
        if post.caused_at:
            kind = "group" if post.chat < 0 else "private"
            metrics.TAP_TO_SCREEN.labels(kind).observe(max(0, time.time() - post.caused_at))
        slot = replace(
            old,
            message=message,
            is_photo=errand.has_photo,
            sent_at=sent_at,
            first_sent_at=old.first_sent_at or sent_at,
        )
        if old.message in (None, message):
            return errand.settled(slot)
        leftover = Post(post.chat, f"leftover:{old.message}", Act.REMOVE, message=old.message)
        return replace(errand.settled(slot), follow_up=leftover)

    async def _file(self, attachment: Attachment) -> calls.File:
        known = attachment.reuse_as and await self._outbox.file_id(attachment.reuse_as)
        return known or await asyncio.get_running_loop().run_in_executor(_easel, attachment.render)

    async def _recover(self, errand: _Errand, error: TelegramError) -> Receipt:
        if wait := seconds_to_wait(error):
            return errand.again(wait=wait)
        if isinstance(error, ChatMigrated):
            return errand.reported(Trouble.MIGRATED, error.new_chat_id)
        failure, post, slot = classify(error), errand.post, errand.loan.slot
        match failure:
            case Failure.PASSING if errand.has_photo and slot.failures + 1 >= PHOTO_TRIES:
                return errand.again_as_text()  # the line may be too slow for pictures
            case Failure.PASSING:
                wait = min(0.25 * 2 ** min(slot.failures, 10), LONGEST_RETRY_SECONDS)
                return errand.again(replace(slot, failures=slot.failures + 1), wait)
            case _ if post.act in (Act.REMOVE, Act.SET_BUTTONS):
                return errand.settled()  # tidying up is not worth a second try
            case Failure.UNCHANGED if errand.message:
                return self._shown(errand, errand.message, slot.sent_at or errand.loan.clock)
            case Failure.MESSAGE_GONE if not errand.sending:
                kept = None if errand.message == slot.message else slot.message
                lost = post.message or errand.message
                return errand.again(replace(slot, message=kept, lost_message=lost))
            case Failure.DEACTIVATED:
                return errand.reported(Trouble.DEACTIVATED)
            case Failure.CHAT_CLOSED if errand.message and errand.wants_repost:
                # Where posting is forbidden, the old message may still be edited.
                retry = errand.again(replace(slot, sent_at=errand.loan.clock))
                return replace(retry, sent_anew=True, report=errand.reported(Trouble.CLOSED).report)
            case Failure.CHAT_CLOSED:
                return errand.reported(Trouble.CLOSED)
            case Failure.UNKNOWN_FILE if errand.attachment and errand.attachment.reuse_as:
                await self._outbox.remember_file(errand.attachment.reuse_as, None)
                return errand.again(wait=1)
            case _ if errand.has_photo:
                return errand.again_as_text()
        log.error("Telegram rejects a post", extra={"slot": post.slot, "cause": error.message})
        return errand.reported(Trouble.REJECTED)
