"""Filling and emptying the outbox, with no Telegram."""

from tg_bot.content import Screen
from tg_bot.store.outbox import Rates, Receipt
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.unit_of_work import UnitOfWork

FREE = Rates(10_000, 600_000, 10_000)


def show(chat, slot, text="", **more):
    return Outgoing(chat, slot, Act.SHOW, Screen(text or slot), **more)


async def enqueue(store, *messages):
    work = UnitOfWork(store)
    for one in messages:
        work.enqueue(one)
    await work.commit()


async def deliver_all(outbox, receipts=()):
    """Everything that may be sent now, in order."""
    sent = []
    while True:
        loans, _ = await outbox.exchange(receipts, room=1)
        if not loans:
            return sent
        sent += [outgoing for _, outgoing in loans]
        receipts = [Receipt(loan, None) for loan, _ in loans]
