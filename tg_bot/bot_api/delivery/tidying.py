"""What a post has to delete, and what becomes of the chat's trail."""

from dataclasses import replace

from tg_bot.bot_api.delivery.send_attempt import Errand
from tg_bot.store.outbox import Receipt
from tg_bot.store.outgoing import Act, Post, disarm
from tg_bot.store.trails import Trace


def doomed(errand: Errand) -> list[int] | None:
    """The oldest first. None if the post is to show something now."""
    post, trail = errand.post, errand.loan.trail
    own = {message for message in (errand.message, errand.loan.slot.message) if message}
    if post.act is Act.REMOVE:
        return [errand.message] if errand.message else list(post.messages)
    if post.act is Act.SWEEP:
        return sorted({*trail.messages, *own})
    closes_a_turn = post.act is Act.CLOSE and post.trace is Trace.TURN and own
    if closes_a_turn and trail.without(own).is_due(errand.loan.clock):
        earlier = {message for message in trail.messages if message < min(own)}
        return sorted(earlier | own if post.may_vanish else earlier) or None
    return None


def done(errand: Errand, gone: list[int]) -> Receipt:
    post = errand.post
    is_still_to_close = post.act is Act.CLOSE and not post.may_vanish
    receipt = errand.again() if is_still_to_close else errand.settled(called=bool(gone))
    if post.act is Act.REMOVE:
        return receipt
    return replace(receipt, trail=replace(errand.loan.trail.without(gone), since=errand.loan.clock))


def put_off(errand: Errand) -> Receipt:
    """A deletion that keeps failing goes on by itself, so that its slot and trail are free."""
    post, doomed = errand.post, errand.deleting
    name = f"leftover:{doomed[0]}"
    rest = Post(post.chat, name, Act.REMOVE, in_bulk=True, messages=tuple(doomed))
    receipt = done(errand, doomed)
    return replace(receipt, slot=receipt.slot and replace(receipt.slot, failures=0), follow_up=rest)


def too_old(errand: Errand, oldest: int, *rest: int) -> Receipt:
    """One such message spoils the whole call. The oldest loses its buttons, and the rest go on."""
    post, slot = errand.post, errand.loan.slot
    spent = disarm(post.chat, oldest)
    if not rest or post.messages:
        return replace(done(errand, [oldest]), follow_up=spent)
    slot = replace(
        slot,
        message=None if slot.message == oldest else slot.message,
        lost_message=oldest if post.message == oldest else slot.lost_message,
    )
    return replace(errand.again(slot), trail=errand.loan.trail.without([oldest]), follow_up=spent)


def replacing(errand: Errand, receipt: Receipt, message: int) -> Receipt:
    """The message joins its trail, and the one that was in its slot is deleted."""
    post, replaced, trail = errand.post, errand.loan.slot.message, errand.loan.trail
    if post.trace and (replaced != message or message not in trail.messages):
        receipt = replace(
            receipt,
            trail=trail.without([replaced]).with_message(message, post.trace, errand.loan.clock),
        )
    if replaced in (None, message):
        return receipt
    leftover = Post(
        post.chat, f"leftover:{replaced}", Act.REMOVE, message=replaced, in_bulk=post.in_bulk
    )
    return replace(receipt, follow_up=leftover)
