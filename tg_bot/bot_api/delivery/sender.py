"""Delivers one message with at most one call, and says what should happen next."""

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
from tg_bot.bot_api.delivery import calls, deletions
from tg_bot.bot_api.delivery.failures import Failure, classify
from tg_bot.bot_api.delivery.send_attempt import SendAttempt
from tg_bot.content import Attachment, DeferredRender, Rendered, Screen
from tg_bot.limits import LIMITS, Limits
from tg_bot.store import StoreAway
from tg_bot.store.formats import NewerFormat
from tg_bot.store.outbox import Loan, Outbox, Receipt
from tg_bot.store.outgoing import Act, Outgoing, Slot, Trouble

# Takes what to draw, whether it is for a group, and whether pictures are allowed there.
Draw = Callable[[DeferredRender, bool, bool], Awaitable[Rendered | None]]

PHOTO_TRIES = 3

log = logging.getLogger(__name__)

# One thread: drawing holds the interpreter's lock, so more would only slow the event loop.
_drawing_thread = ThreadPoolExecutor(1, "drawing")


class Sender:
    def __init__(self, bot: Bot, outbox: Outbox, draw: Draw, limits: Limits = LIMITS) -> None:
        self._bot, self._outbox, self._draw, self._limits = bot, outbox, draw, limits

    async def deliver(self, loan: Loan, outgoing: Outgoing) -> Receipt:
        attempt = SendAttempt(loan, outgoing, self._limits)
        try:
            try:
                return await self._try(attempt)
            except TelegramError as error:
                return await self._recover(attempt, error)
        except (StoreAway, NewerFormat):
            return replace(attempt.again(wait=1), called=False)
        except Exception:
            log.exception(
                "could not draw a message", extra={"chat": outgoing.chat, "slot": outgoing.slot}
            )
            return attempt.again_as_text() if attempt.has_photo else attempt.settled(called=False)

    async def _try(self, attempt: SendAttempt) -> Receipt:
        outgoing, message = attempt.outgoing, attempt.message
        if attempt.loan.is_running_out:
            raise TimedOut
        if outgoing.inline_message and isinstance(outgoing.content, Screen):
            await calls.edit_inline(self._bot, outgoing.inline_message, outgoing.content)
            return attempt.settled()
        if (to_delete := deletions.due(attempt)) is not None:
            attempt.deleting = to_delete
            if to_delete:
                await calls.delete(self._bot, outgoing.chat, to_delete)
            return deletions.done(attempt, to_delete)
        may_send = outgoing.act in (Act.SHOW, Act.NOTIFY) or attempt.wants_repost
        rendered = await self._render(attempt) if message or may_send else None
        if rendered and attempt.is_late and _needs_own_upload(rendered, attempt.loan.slot):
            attempt.give_up_photos()
            rendered = await self._render(attempt)
        if rendered is None:
            return attempt.settled(called=False)
        if outgoing.act is Act.SET_BUTTONS:
            await calls.set_buttons(self._bot, outgoing.chat, message, rendered.screen.keyboard)
            return attempt.settled()
        return await self._show(attempt, rendered)

    async def _render(self, attempt: SendAttempt) -> Rendered | None:
        content, loan = attempt.outgoing.content, attempt.loan
        if isinstance(content, DeferredRender):
            deferred = replace(content, first_sent_at=loan.slot.first_sent_at or None)
            return await self._draw(deferred, loan.chat < 0, attempt.may_have_photo)
        return Rendered(content) if content else None

    async def _show(self, attempt: SendAttempt, rendered: Rendered) -> Receipt:
        old, message = attempt.loan.slot, attempt.message
        attempt.attachment = rendered.attachment
        keeps_picture = (
            bool(message) and not attempt.wants_repost and _keeps_picture(attempt, rendered)
        )
        file = (
            await self._file(rendered.attachment, old)
            if rendered.attachment and not keeps_picture
            else None
        )
        attempt.uploading = attempt.has_photo and isinstance(file, bytes)
        if attempt.uploading:
            await asyncio.sleep(await self._outbox.book_upload(attempt.loan))
        if attempt.loan.is_running_out:  # drawing and booking take time
            raise TimedOut
        began = time.monotonic()
        receipt = await self._call(attempt, rendered, file, keeps_picture)
        durations = self._outbox.uploads if attempt.uploading else self._outbox.calls
        durations.note(receipt.answered_at - began)
        return receipt

    async def _call(
        self, attempt: SendAttempt, rendered: Rendered, file: calls.File | None, keeps_picture: bool
    ) -> Receipt:
        outgoing, old, message = attempt.outgoing, attempt.loan.slot, attempt.message
        if message and keeps_picture:
            await calls.edit_caption(self._bot, outgoing.chat, message, rendered.screen)
            return self._shown(attempt, message, old)
        # Text can be edited into a photo, but never the reverse.
        editable = attempt.has_photo or not old.is_photo
        if message and editable and not attempt.wants_repost:
            edited = await calls.edit(self._bot, outgoing.chat, message, rendered.screen, file)
            return self._shown(attempt, message, _showing(attempt, edited))
        attempt.sending = True
        if outgoing.first_is_loud and not old.first_sent_at:
            outgoing = replace(outgoing, silent=False)
        sent = await calls.send(self._bot, outgoing, rendered, file)
        if rendered.attachment and rendered.attachment.reuse_as and isinstance(file, bytes):
            await self._outbox.remember_file(rendered.attachment.reuse_as, sent.photo)
        slot = replace(_showing(attempt, sent), sent_at=attempt.loan.clock)
        return replace(self._shown(attempt, sent.message, slot), sent_anew=True)

    def _shown(self, attempt: SendAttempt, message: int, slot: Slot) -> Receipt:
        outgoing, sent_at = attempt.outgoing, slot.sent_at or attempt.loan.clock
        if outgoing.caused_at:
            kind = "group" if outgoing.chat < 0 else "private"
            metrics.TAP_TO_SCREEN.labels(kind).observe(max(0, time.time() - outgoing.caused_at))
        slot = replace(
            slot,
            message=message,
            sent_at=sent_at,
            first_sent_at=slot.first_sent_at or attempt.now,
            answered_at=attempt.now if attempt.is_an_awaited_answer else slot.answered_at,
        )
        return deletions.replacing(attempt, attempt.settled(slot), message)

    async def _file(self, attachment: Attachment, slot: Slot) -> calls.File:
        if slot.photo and _is_on_show(attachment, slot):
            return slot.photo
        known = attachment.reuse_as and await self._outbox.file_id(attachment.reuse_as)
        return known or await asyncio.get_running_loop().run_in_executor(
            _drawing_thread, attachment.render
        )

    async def _recover(self, attempt: SendAttempt, error: TelegramError) -> Receipt:
        if wait := seconds_to_wait(error):
            return attempt.again(replace(attempt.loan.slot, answered_at=attempt.now + wait), wait)
        if isinstance(error, ChatMigrated):
            return attempt.reported(Trouble.MIGRATED, error.new_chat_id)
        failure, outgoing, slot = classify(error), attempt.outgoing, attempt.loan.slot
        match failure:
            case Failure.PASSING:
                return replace(_after_passing_failure(attempt), failure=error.message)
            case Failure.TOO_OLD if attempt.deleting:
                return deletions.too_old(attempt, *attempt.deleting)
            case _ if attempt.deleting:  # it is not worth a second try
                return deletions.done(attempt, attempt.deleting)
            case _ if outgoing.act is Act.SET_BUTTONS or outgoing.inline_message:
                return attempt.settled()
            case Failure.UNCHANGED if attempt.message:
                return self._shown(attempt, attempt.message, slot)
            case Failure.OTHER_KIND if attempt.message and not attempt.sending:
                # The answer to an earlier call was lost, or this is a second copy.
                other = replace(
                    slot,
                    message=attempt.message,
                    is_photo=not slot.is_photo,
                    fingerprint=None,
                    photo=None,
                )
                return deletions.replacing(attempt, attempt.again(other), attempt.message)
            case Failure.MESSAGE_GONE if not attempt.sending:
                kept = None if attempt.message == slot.message else slot.message
                lost = outgoing.message or attempt.message
                return attempt.again(replace(slot, message=kept, lost_message=lost))
            case Failure.DEACTIVATED:
                return attempt.reported(Trouble.DEACTIVATED)
            case Failure.CHAT_CLOSED if attempt.message and attempt.wants_repost:
                # Where sending is forbidden, the old message may still be edited.
                retry = attempt.again(replace(slot, sent_at=attempt.loan.clock))
                return replace(
                    retry, sent_anew=True, report=attempt.reported(Trouble.CLOSED).report
                )
            case Failure.CHAT_CLOSED:
                return attempt.reported(Trouble.CLOSED)
            case Failure.UNKNOWN_FILE if slot.photo:
                return attempt.again(replace(slot, photo=None))
            case Failure.UNKNOWN_FILE if attempt.attachment and attempt.attachment.reuse_as:
                await self._outbox.remember_file(attempt.attachment.reuse_as, None)
                return attempt.again(wait=1)
            case _ if attempt.has_photo:
                return attempt.again_as_text()
            case _ if not attempt.keeps_failing:
                return attempt.again_later()  # a refusal that we do not know may be a passing one
        log.error(
            "Telegram rejects a message", extra={"slot": outgoing.slot, "cause": error.message}
        )
        return attempt.reported(Trouble.REJECTED)


def _after_passing_failure(attempt: SendAttempt) -> Receipt:
    failures = attempt.loan.slot.failures + 1
    is_a_players_own = attempt.attachment and attempt.attachment.fingerprint
    if attempt.uploading and (is_a_players_own or failures >= PHOTO_TRIES):
        return attempt.again_as_text()  # the network may be too slow for pictures
    if attempt.has_photo and failures >= 2 * PHOTO_TRIES:
        return attempt.again_as_text()  # or Telegram may have lost the file
    if attempt.deleting and attempt.keeps_failing and not attempt.outgoing.messages:
        return deletions.put_off(attempt)
    return attempt.again_later()


def _is_on_show(attachment: Attachment, slot: Slot) -> bool:
    """Only a player's own picture is recognised."""
    return attachment.fingerprint is not None and attachment.fingerprint == slot.fingerprint


def _needs_own_upload(rendered: Rendered, slot: Slot) -> bool:
    picture = rendered.attachment
    return bool(picture and picture.fingerprint and not _is_on_show(picture, slot))


def _keeps_picture(attempt: SendAttempt, rendered: Rendered) -> bool:
    """A player's picture stays while it is the same, and above the last words of its turn."""
    slot, outgoing = attempt.loan.slot, attempt.outgoing
    if rendered.attachment:
        return _is_on_show(rendered.attachment, slot) and attempt.message == slot.message
    return slot.is_photo and outgoing.act is Act.CLOSE and isinstance(outgoing.content, Screen)


def _showing(attempt: SendAttempt, sent: calls.Sent) -> Slot:
    fingerprint = attempt.attachment.fingerprint if attempt.attachment else None
    photo = sent.photo if fingerprint else None
    return replace(
        attempt.loan.slot, is_photo=attempt.has_photo, fingerprint=fingerprint, photo=photo
    )
