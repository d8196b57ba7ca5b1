"""Delivers one post with at most one call, and says what should happen next."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from telegram import Bot
from telegram.error import ChatMigrated, TelegramError, TimedOut

from tg_bot import metrics
from tg_bot.bot_api.client import seconds_to_wait
from tg_bot.bot_api.delivery import calls, tidying
from tg_bot.bot_api.delivery.failures import Failure, classify
from tg_bot.bot_api.delivery.send_attempt import Errand
from tg_bot.content import Attachment, Drawn, Recipe, Screen
from tg_bot.store import StoreAway
from tg_bot.store.formats import NewerFormat
from tg_bot.store.outbox import Loan, Outbox, Receipt
from tg_bot.store.outgoing import Act, Post, Slot, Trouble

# Takes what to draw, whether it is for a group, and whether pictures are allowed there.
Draw = Callable[[Recipe, bool, bool], Awaitable[Drawn | None]]

PHOTO_TRIES = 3

log = logging.getLogger(__name__)

# One thread: drawing holds the interpreter's lock, so more would only slow the event loop.
_easel = ThreadPoolExecutor(1, "easel")


class Courier:
    def __init__(self, bot: Bot, outbox: Outbox, draw: Draw) -> None:
        self._bot, self._outbox, self._draw = bot, outbox, draw

    async def deliver(self, loan: Loan, post: Post) -> Receipt:
        errand = Errand(loan, post)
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

    async def _try(self, errand: Errand) -> Receipt:
        post, message = errand.post, errand.message
        if (doomed := tidying.doomed(errand)) is not None:
            errand.deleting = doomed
            if doomed:
                await calls.delete(self._bot, post.chat, doomed)
            return tidying.done(errand, doomed)
        may_send = post.act in (Act.SHOW, Act.NOTIFY) or errand.wants_repost
        drawn = await self._drawn(errand) if message or may_send else None
        if drawn and errand.is_late and _needs_own_upload(drawn, errand.loan.slot):
            errand.give_up_photos()
            drawn = await self._drawn(errand)
        if drawn is None:
            return errand.settled(called=False)
        if post.act is Act.SET_BUTTONS:
            await calls.set_buttons(self._bot, post.chat, message, drawn.screen.keyboard)
            return errand.settled()
        return await self._show(errand, drawn)

    async def _drawn(self, errand: Errand) -> Drawn | None:
        content, loan = errand.post.content, errand.loan
        if isinstance(content, Recipe):
            recipe = replace(content, first_sent_at=loan.slot.first_sent_at or None)
            return await self._draw(recipe, loan.chat < 0, loan.clock >= loan.slot.no_photos_until)
        return Drawn(content) if content else None

    async def _show(self, errand: Errand, drawn: Drawn) -> Receipt:
        old, message = errand.loan.slot, errand.message
        errand.attachment = drawn.attachment
        keeps_picture = bool(message) and not errand.wants_repost and _keeps_picture(errand, drawn)
        file = (
            await self._file(drawn.attachment, old)
            if drawn.attachment and not keeps_picture
            else None
        )
        errand.uploading = errand.has_photo and isinstance(file, bytes)
        if errand.uploading:
            await asyncio.sleep(await self._outbox.book_upload(errand.loan))
        if errand.loan.is_running_out:
            raise TimedOut
        began = time.monotonic()
        receipt = await self._call(errand, drawn, file, keeps_picture)
        durations = self._outbox.uploads if errand.uploading else self._outbox.calls
        durations.note(receipt.answered_at - began)
        return receipt

    async def _call(
        self, errand: Errand, drawn: Drawn, file: calls.File | None, keeps_picture: bool
    ) -> Receipt:
        post, old, message = errand.post, errand.loan.slot, errand.message
        if message and keeps_picture:
            await calls.edit_caption(self._bot, post.chat, message, drawn.screen)
            return self._shown(errand, message, old)
        # Text can be edited into a photo, but never the reverse.
        editable = errand.has_photo or not old.is_photo
        if message and editable and not errand.wants_repost:
            edited = await calls.edit(self._bot, post.chat, message, drawn.screen, file)
            return self._shown(errand, message, _showing(errand, edited))
        errand.sending = True
        if post.first_is_loud and not old.first_sent_at:
            post = replace(post, silent=False)
        sent = await calls.send(self._bot, post, drawn, file)
        if drawn.attachment and drawn.attachment.reuse_as and isinstance(file, bytes):
            await self._outbox.remember_file(drawn.attachment.reuse_as, sent.photo)
        slot = replace(_showing(errand, sent), sent_at=errand.loan.clock)
        return replace(self._shown(errand, sent.message, slot), sent_anew=True)

    def _shown(self, errand: Errand, message: int, slot: Slot) -> Receipt:
        post, sent_at = errand.post, slot.sent_at or errand.loan.clock
        if post.caused_at:
            kind = "group" if post.chat < 0 else "private"
            metrics.TAP_TO_SCREEN.labels(kind).observe(max(0, time.time() - post.caused_at))
        slot = replace(
            slot,
            message=message,
            sent_at=sent_at,
            first_sent_at=slot.first_sent_at or errand.now,
            answered_at=errand.now if errand.is_an_awaited_answer else slot.answered_at,
            changed_at=errand.now if post.chat < 0 else 0,
        )
        return tidying.replacing(errand, errand.settled(slot), message)

    async def _file(self, attachment: Attachment, slot: Slot) -> calls.File:
        if slot.photo and _is_on_show(attachment, slot):
            return slot.photo
        known = attachment.reuse_as and await self._outbox.file_id(attachment.reuse_as)
        return known or await asyncio.get_running_loop().run_in_executor(_easel, attachment.render)

    async def _recover(self, errand: Errand, error: TelegramError) -> Receipt:
        if wait := seconds_to_wait(error):
            return errand.again(replace(errand.loan.slot, answered_at=errand.now + wait), wait)
        if isinstance(error, ChatMigrated):
            return errand.reported(Trouble.MIGRATED, error.new_chat_id)
        failure, post, slot = classify(error), errand.post, errand.loan.slot
        match failure:
            case Failure.PASSING:
                return replace(_after_passing_failure(errand), failure=error.message)
            case Failure.TOO_OLD if errand.deleting:
                return tidying.too_old(errand, *errand.deleting)
            case _ if errand.deleting:
                return tidying.done(errand, errand.deleting)  # tidying up is not worth a second try
            case _ if post.act is Act.SET_BUTTONS:
                return errand.settled()
            case Failure.UNCHANGED if errand.message:
                return self._shown(errand, errand.message, slot)
            case Failure.OTHER_KIND if errand.message and not errand.sending:
                # The answer to an earlier call was lost, or this is a second copy.
                other = replace(
                    slot,
                    message=errand.message,
                    is_photo=not slot.is_photo,
                    fingerprint=None,
                    photo=None,
                )
                return tidying.replacing(errand, errand.again(other), errand.message)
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
            case Failure.UNKNOWN_FILE if slot.photo:
                return errand.again(replace(slot, photo=None))
            case Failure.UNKNOWN_FILE if errand.attachment and errand.attachment.reuse_as:
                await self._outbox.remember_file(errand.attachment.reuse_as, None)
                return errand.again(wait=1)
            case _ if errand.has_photo:
                return errand.again_as_text()
            case _ if not errand.keeps_failing:
                return errand.again_later()  # a refusal that we do not know may be a passing one
        log.error("Telegram rejects a post", extra={"slot": post.slot, "cause": error.message})
        return errand.reported(Trouble.REJECTED)


def _after_passing_failure(errand: Errand) -> Receipt:
    failures = errand.loan.slot.failures + 1
    if errand.uploading and failures >= _upload_tries(errand):
        return errand.again_as_text()  # the line may be too slow for pictures
    if errand.has_photo and failures >= 2 * PHOTO_TRIES:
        return errand.again_as_text()  # or Telegram may have lost the file
    if errand.deleting and errand.keeps_failing and not errand.post.messages:
        return tidying.put_off(errand)
    return errand.again_later()


def _is_on_show(attachment: Attachment, slot: Slot) -> bool:
    """Only a player's own picture is recognised."""
    return attachment.fingerprint is not None and attachment.fingerprint == slot.fingerprint


def _needs_own_upload(drawn: Drawn, slot: Slot) -> bool:
    picture = drawn.attachment
    return bool(picture and picture.fingerprint and not _is_on_show(picture, slot))


def _keeps_picture(errand: Errand, drawn: Drawn) -> bool:
    """A player's picture stays while it is the same, and above the last words of its turn."""
    slot, post = errand.loan.slot, errand.post
    if drawn.attachment:
        return _is_on_show(drawn.attachment, slot) and errand.message == slot.message
    return slot.is_photo and post.act is Act.CLOSE and isinstance(post.content, Screen)


def _showing(errand: Errand, sent: calls.Sent) -> Slot:
    fingerprint = errand.attachment.fingerprint if errand.attachment else None
    photo = sent.photo if fingerprint else None
    return replace(
        errand.loan.slot, is_photo=errand.has_photo, fingerprint=fingerprint, photo=photo
    )


def _upload_tries(errand: Errand) -> int:
    return 1 if errand.attachment and errand.attachment.fingerprint else PHOTO_TRIES
