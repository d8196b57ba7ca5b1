"""What an outgoing message has to delete, and what becomes of the chat's trail."""

from dataclasses import replace

from tg_bot.bot_api.delivery.send_attempt import SendAttempt
from tg_bot.store.outbox import Receipt
from tg_bot.store.outgoing import Act, Outgoing, Trace, disarm


def due(attempt: SendAttempt) -> list[int] | None:
    """The oldest first. None if the message is to show something now."""
    outgoing, trail = attempt.outgoing, attempt.loan.trail
    own = {message for message in (attempt.message, attempt.loan.slot.message) if message}
    if outgoing.act is Act.REMOVE:
        return [attempt.message] if attempt.message else list(outgoing.messages)
    if outgoing.act is Act.SWEEP:
        return sorted({*trail.messages, *own})
    closes_a_turn = outgoing.act is Act.CLOSE and outgoing.trace is Trace.TURN and own
    if closes_a_turn and trail.without(own).is_due(attempt.loan.clock):
        earlier = {message for message in trail.messages if message < min(own)}
        return sorted(earlier | own if outgoing.may_vanish else earlier) or None
    return None


def done(attempt: SendAttempt, gone: list[int]) -> Receipt:
    outgoing = attempt.outgoing
    is_still_to_close = outgoing.act is Act.CLOSE and not outgoing.may_vanish
    receipt = attempt.again() if is_still_to_close else attempt.settled(called=bool(gone))
    if outgoing.act is Act.REMOVE:
        return receipt
    return replace(
        receipt, trail=replace(attempt.loan.trail.without(gone), since=attempt.loan.clock)
    )


def put_off(attempt: SendAttempt) -> Receipt:
    """A deletion that keeps failing goes on by itself, so that its slot and trail are free."""
    outgoing, to_delete = attempt.outgoing, attempt.deleting
    name = f"leftover:{to_delete[0]}"
    rest = Outgoing(outgoing.chat, name, Act.REMOVE, in_bulk=True, messages=tuple(to_delete))
    receipt = done(attempt, to_delete)
    return replace(receipt, slot=receipt.slot and replace(receipt.slot, failures=0), follow_up=rest)


def too_old(attempt: SendAttempt, oldest: int, *rest: int) -> Receipt:
    """One such message spoils the whole call. The oldest loses its buttons, and the rest go on."""
    outgoing, slot = attempt.outgoing, attempt.loan.slot
    spent = disarm(outgoing.chat, oldest)
    if not rest or outgoing.messages:
        return replace(done(attempt, [oldest]), follow_up=spent)
    slot = replace(
        slot,
        message=None if slot.message == oldest else slot.message,
        lost_message=oldest if outgoing.message == oldest else slot.lost_message,
    )
    return replace(attempt.again(slot), trail=attempt.loan.trail.without([oldest]), follow_up=spent)


def replacing(attempt: SendAttempt, receipt: Receipt, message: int) -> Receipt:
    """The message joins its trail, and the one that was in its slot is deleted."""
    outgoing, replaced, trail = attempt.outgoing, attempt.loan.slot.message, attempt.loan.trail
    if message and outgoing.trace and (replaced != message or message not in trail.messages):
        receipt = replace(
            receipt,
            trail=trail.without([replaced]).with_message(
                message, outgoing.trace, attempt.loan.clock
            ),
        )
    if not replaced or replaced == message:
        return receipt
    leftover = Outgoing(
        outgoing.chat,
        f"leftover:{replaced}",
        Act.REMOVE,
        message=replaced,
        in_bulk=outgoing.in_bulk,
        is_public=outgoing.is_public,
    )
    return replace(receipt, follow_up=leftover)
