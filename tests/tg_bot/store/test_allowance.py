"""How the overall limit is shared out."""

import asyncio
import time
from dataclasses import replace

import pytest

from tests.support.outbox import FREE, deliver_all, enqueue, show
from tg_bot.store.outbox import CALLS_TIMED, ENOUGH_CALLS, MARGIN, CallTimes, Outbox, Rates, Receipt
from tg_bot.store.outgoing import Act, Outgoing

THIRTY = Rates(overall_per_second=30)


def outbox_on_a_line(store, call=0, upload=0):
    outbox = Outbox(store, "me", THIRTY)
    for _ in range(CALLS_TIMED):
        outbox.calls.note(call + MARGIN)
        outbox.uploads.note(upload + MARGIN)
    return outbox


async def lend(outbox, receipts=(), room=100):
    return [loan for loan, _ in (await outbox.exchange(receipts, room))[0]]


def answered(loans, ago):
    return [Receipt(loan, None, answered_at=time.monotonic() - ago) for loan in loans]


async def test_a_call_begins_when_its_answer_would_come_a_second_after_the_thirtieth_before(store):
    await enqueue(store, *(show(chat, "turn") for chat in range(1, 100)))
    outbox = outbox_on_a_line(store, call=0.5)
    loans = await lend(outbox)
    assert len(loans) == 30
    assert len(await lend(outbox, answered(loans[:10], 0.6) + answered(loans[10:], 0))) == 10


async def test_the_first_burst_after_a_start_does_not_bring_the_next_one_forward(store):
    """It is slow for its new connections, and the next one would arrive within its second."""
    await enqueue(store, *(show(chat, "turn") for chat in range(1, 100)))
    outbox = Outbox(store, "me", THIRTY)
    loans = await lend(outbox)
    for _ in loans:
        outbox.calls.note(0.5 + MARGIN)
    assert len(loans) == 30
    assert not await lend(outbox, answered(loans, 0.51))


async def test_uploads_are_spaced_out_and_leave_room_until_they_are_nearly_there(store):
    await enqueue(store, *(show(chat, "turn") for chat in range(1, 100)))
    outbox = outbox_on_a_line(store, upload=3)
    waits = await asyncio.gather(*map(outbox.book_upload, await lend(outbox)))
    assert min(waits) == 0 and max(waits) > 0.5
    assert len(await lend(outbox)) == 30


@pytest.mark.parametrize(("spread", "lent"), [(0, 30), (1, 29)])
async def test_an_upload_counts_for_as_long_as_uploads_vary(store, spread, lent):
    await enqueue(store, *(show(chat, "turn") for chat in range(1, 100)))
    outbox = Outbox(store, "me", THIRTY)
    for seconds in (0.2, *[0.2 + spread] * ENOUGH_CALLS):
        outbox.uploads.note(seconds)
    await outbox.book_upload((await lend(outbox, room=1))[0])
    outbox.calls = CallTimes(at_most=3)
    for _ in range(ENOUGH_CALLS):
        outbox.calls.note(1.7)
    assert len(await lend(outbox)) == lent


def test_a_line_is_taken_for_as_quick_as_its_quickest_recent_call():
    durations = CallTimes(at_most=3)
    durations.note(8)
    assert durations.least == 0, "one call proves nothing"
    for seconds in (0.3, 0.2, 0.15, 0.4):
        durations.note(seconds)
    assert durations.least == 0.15 - MARGIN


async def test_bulk_messages_go_last_and_leave_room_for_turns(store):
    await enqueue(store, *(show(chat, "bell", in_bulk=True) for chat in range(1, 100)))
    outbox = Outbox(store, "me", THIRTY)
    assert len(await lend(outbox)) == 20
    await enqueue(store, show(-1, "board", calm=True), show(99, "turn"))
    assert [loan.name for loan in await lend(outbox)] == ["turn", "board"]


async def test_public_tables_go_after_every_other_game_and_before_bulk(store):
    await enqueue(store, show(100, "bell", in_bulk=True))
    await enqueue(
        store, *(show(chat, slot, is_public=True) for chat in range(1, 100) for slot in "ab")
    )
    outbox = Outbox(store, "me", THIRTY)
    assert [loan.name for loan in await lend(outbox)] == ["a"] * 20
    await enqueue(store, show(-1, "board", calm=True), show(99, "turn"))
    *their_share, turn, board = (loan.name for loan in await lend(outbox))
    assert (turn, board) == ("turn", "board") and len(their_share) <= 1


async def test_public_tables_keep_a_small_share_while_other_games_would_take_it_all(store):
    await enqueue(store, *(show(chat, "turn") for chat in range(1, 100)))
    await enqueue(store, *(show(chat, "public", is_public=True) for chat in range(100, 200)))
    loans = await lend(Outbox(store, "me", THIRTY))
    assert [loan.name for loan in loans] == ["public", *["turn"] * 29]


async def test_a_message_never_passes_the_removal_of_its_own_slot(store):
    await enqueue(store, Outgoing(1, "bell", Act.REMOVE, in_bulk=True), show(1, "bell"))
    assert [one.act for one in await deliver_all(Outbox(store, "me", FREE))] == [
        Act.REMOVE,
        Act.SHOW,
    ]


async def test_a_failing_messages_pause_holds_back_only_itself(store):
    outbox = Outbox(store, "me", FREE)
    await enqueue(store, show(1, "failing"), show(1, "waiting"))
    [loan] = await lend(outbox)
    failed = Receipt(loan, None, settled=False, wait=600, gives_way=True)
    [loan] = await lend(outbox, [replace(failed, answered_at=0)])
    assert loan.name == "waiting"
    [loan] = await lend(outbox, answered([loan], 1))
    assert not await lend(outbox, [replace(failed, loan=loan, answered_at=0)])

    await enqueue(store, show(1, "new"))
    assert [loan.name for loan in await lend(outbox)] == ["new"]
