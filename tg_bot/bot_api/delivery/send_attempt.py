"""One try at a message: what has been decided about it so far, and the receipts that can end it."""

import time
from dataclasses import dataclass, field, replace

from tg_bot.content import Attachment, DeferredRender, Subject
from tg_bot.limits import Limits
from tg_bot.store.outbox import Loan, Receipt
from tg_bot.store.outgoing import Act, Outgoing, Report, Slot, Trouble

TEXT_INSTEAD_SECONDS = 300
# After this long in the queue, a player is not kept waiting for an upload as well.
PICTURE_WAITS_SECONDS = 3
LULL_SECONDS = 15  # well over the time that an answer adds to a turn
TRIES_IN_FRONT = 3  # after these, a failing message lets its chat's others pass
LONGEST_RETRY_SECONDS = 10


@dataclass(slots=True)
class SendAttempt:
    loan: Loan
    outgoing: Outgoing
    limits: Limits
    attachment: Attachment | None = None
    sending: bool = False
    uploading: bool = False
    deleting: list[int] = field(default_factory=list)

    @property
    def message(self) -> int | None:
        tapped, slot = self.outgoing.message, self.loan.slot
        return tapped if tapped and tapped != slot.lost_message else slot.message

    @property
    def has_photo(self) -> bool:
        return self.attachment is not None and self.attachment.file_name is None

    @property
    def may_have_photo(self) -> bool:
        slot = self.loan.slot
        is_wanted = slot.is_photo or not self.outgoing.stays_text
        return is_wanted and self.loan.clock >= slot.no_photos_until

    @property
    def is_a_turn(self) -> bool:
        content = self.outgoing.content
        return isinstance(content, DeferredRender) and content.subject is Subject.TURN

    @property
    def is_buried(self) -> bool:
        limit = self.outgoing.repost_after
        return bool(limit and self.message and self.loan.clock - self.loan.slot.sent_at >= limit)

    @property
    def is_late(self) -> bool:
        since = self.outgoing.queued_at
        return since is not None and self.loan.clock - since >= PICTURE_WAITS_SECONDS

    @property
    def now(self) -> float:
        """On the deadline clock, which the call itself has taken a part of."""
        return round(self.loan.clock + time.monotonic() - self.loan.asked_at, 3)

    @property
    def is_an_awaited_answer(self) -> bool:
        """Not one soon after another, or tapping to and fro would hold a turn for ever."""
        slot = self.loan.slot
        is_after_a_lull = self.loan.clock - slot.answered_at > LULL_SECONDS
        is_answer = self.outgoing.caused_at and (self.is_late or is_after_a_lull)
        return bool(self.loan.chat > 0 and slot.first_sent_at and (is_answer or slot.failures))

    @property
    def keeps_failing(self) -> bool:
        """If this try fails too."""
        has_hung = time.monotonic() - self.loan.asked_at >= self.limits.seconds_in_front
        may_hold_up_a_turn = self.loan.chat > 0 and not self.is_a_turn
        return self.loan.slot.failures + 1 >= TRIES_IN_FRONT or (has_hung and may_hold_up_a_turn)

    @property
    def wants_repost(self) -> bool:
        return self.outgoing.act is not Act.CLOSE and (bool(self.loan.repost) or self.is_buried)

    def give_up_photos(self) -> None:
        until = self.loan.clock + TEXT_INSTEAD_SECONDS
        slot = replace(self.loan.slot, no_photos_until=until, failures=0)
        self.loan = replace(self.loan, slot=slot)

    def settled(self, slot: Slot | None = None, called: bool = True) -> Receipt:
        slot = slot or self.loan.slot
        keeps_slot = self.outgoing.act in (Act.SHOW, Act.REFRESH) and slot.message is not None
        return Receipt(self.loan, replace(slot, failures=0) if keeps_slot else None, called=called)

    def again(self, slot: Slot | None = None, wait: float = 0) -> Receipt:
        return Receipt(self.loan, slot or self.loan.slot, settled=False, wait=wait)

    def again_later(self) -> Receipt:
        slot = self.loan.slot
        wait = min(0.25 * 2 ** min(slot.failures, 10), LONGEST_RETRY_SECONDS)
        retry = self.again(replace(slot, failures=slot.failures + 1), wait)
        return replace(retry, gives_way=self.keeps_failing)

    def again_as_text(self) -> Receipt:
        self.give_up_photos()
        return self.again()

    def reported(self, trouble: Trouble, new_chat: int | None = None) -> Receipt:
        return replace(
            self.settled(), report=Report(trouble, self.outgoing, self.loan.clock, new_chat)
        )
