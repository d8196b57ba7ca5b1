import asyncio

import pytest

from core.lobby import Lobby, Moment, Settings
from tests.support.outbox import FREE, deliver_all, enqueue, show
from tests.support.proxies import relay_to
from tg_bot.chat.announce.boards import outgoing_board
from tg_bot.chat.announce.destinations import Destination
from tg_bot.content import Screen
from tg_bot.locales import language
from tg_bot.store import Store, StoreAway
from tg_bot.store.address import client_for
from tg_bot.store.outbox import Outbox, Rates, Receipt
from tg_bot.store.outgoing import Act, Outgoing, Slot
from tg_bot.store.replicas import Replica
from tg_bot.store.unit_of_work import UnitOfWork


async def test_ten_changes_to_a_screen_cost_one_call_and_keep_its_place(store):
    await enqueue(store, show(1, "board"), show(1, "notice"))
    await enqueue(store, *(show(1, "board", f"move {number}") for number in range(10)))
    sent = await deliver_all(Outbox(store, "me", FREE))
    assert [one.content.html for one in sent] == ["move 9", "notice"]


async def test_a_screen_that_changes_while_it_is_being_sent_is_sent_again(store):
    outbox = Outbox(store, "me", FREE)
    await enqueue(store, show(1, "board", "old"))
    ((loan, _),), _ = await outbox.exchange([], room=9)
    await enqueue(store, show(1, "board", "new"))

    assert (await outbox.exchange([], room=9))[0] == [], "one call at a time in a chat"
    assert [one.content.html for one in await deliver_all(outbox, [Receipt(loan, None)])] == ["new"]


async def test_a_loan_whose_answer_was_lost_is_lent_again_at_once_and_no_other(
    store, redis_server, tg
):
    def cut_before_an_answer(data):
        if is_cut and b"lent" in data:
            raise ConnectionResetError
        return data

    async def relay(reader, writer):
        await relay_to(redis_server.port, reader, writer, cut_before_an_answer)

    async with await asyncio.start_server(relay, "127.0.0.1") as line:
        url, is_cut = f"redis://127.0.0.1:{line.sockets[0].getsockname()[1]}", False
        far = Store(client_for(url, timeout=1), tg.bot_id)
        outbox, other = Outbox(far, "me", FREE), Outbox(store, "other", FREE)
        await enqueue(store, *(show(chat, "turn") for chat in range(1, 6)))
        for lender in (outbox, other, other):
            assert (await lender.exchange([], room=1))[0]
        is_cut = True
        for _ in range(2):
            with pytest.raises(StoreAway):
                await outbox.exchange([], room=9)
        is_cut = False
        assert [loan.chat for loan, _ in (await outbox.exchange([], room=9))[0]] == [4, 5]
        assert (await outbox.exchange([], room=9))[0] == []
        await far.redis.connection_pool.disconnect()


async def test_turns_go_before_boards(store):
    await enqueue(
        store, show(-1, "board", calm=True), show(-2, "board", calm=True), show(1, "turn")
    )
    assert [one.chat for one in await deliver_all(Outbox(store, "me", FREE))] == [1, -1, -2]


async def test_a_removal_cancels_a_waiting_message_and_is_not_replaced_by_a_later_one(store):
    await enqueue(
        store, show(1, "late", "first"), Outgoing(1, "late", Act.REMOVE), show(1, "late", "next")
    )
    sent = await deliver_all(Outbox(store, "me", FREE))
    assert [one.content for one in sent] == [None, Screen("next")]


async def test_only_the_chat_that_was_told_to_wait_waits(store):
    outbox = Outbox(store, "me", FREE)
    await enqueue(store, show(1, "a"))
    ((loan, _),), _ = await outbox.exchange([], room=9)
    await enqueue(store, show(1, "b"), show(2, "c"))
    told_to_wait = Receipt(loan, None, settled=False, wait=600)
    assert [one.chat for one in await deliver_all(outbox, [told_to_wait])] == [2]


async def test_the_overall_limit_holds_across_replicas(store):
    await enqueue(store, *(show(chat, "turn") for chat in range(1, 50)))
    one, other = (Outbox(store, name, Rates(overall_per_second=30)) for name in ("one", "other"))
    assert len((await one.exchange([], room=20))[0]) == 20
    assert len((await other.exchange([], room=20))[0]) == 10


@pytest.mark.parametrize(("per_minute", "burst"), [(4, 2), (20, 6)])
async def test_a_group_gets_a_short_burst_and_then_waits(store, per_minute, burst):
    await enqueue(store, *(show(-1, f"notice {number}") for number in range(20)))
    assert len(await deliver_all(Outbox(store, "me", Rates(group_per_minute=per_minute)))) == burst


@pytest.mark.parametrize("limit", [1, 2, 7, 20, 600])
def test_no_minute_holds_more_calls_than_a_groups_limit(limit):
    interval, burst = Rates(group_per_minute=limit).pace(-1)
    times = [max(0, number + 1 - burst) * interval for number in range(3 * limit)]
    assert all(later - at >= 60 - 1e-9 for at, later in zip(times, times[limit:], strict=False))


async def test_replicas_share_the_inbox_and_take_over_from_one_that_hangs_up(store):
    one, other = Replica(store, polling=True), Replica(store, polling=True)
    for replica in (one, other, one, other):
        await replica.beat(hearing=True)
    assert len(one.shards) == len(other.shards) == 8 and not one.shards & other.shards
    assert (one.polls, other.polls) == (True, False)
    await enqueue(store, show(1, "turn"))
    assert (await Outbox(store, one.id, FREE).exchange([], room=1))[0]

    await one.aclose()
    while not other.polls:
        await other.beat(hearing=True)
    await other.aclose()
    assert len(other.shards) == 16
    outbox = Outbox(store, other.id, FREE)
    while not (loans := (await outbox.exchange([], room=1))[0]):
        pass
    assert loans[0][1].slot == "turn"


async def test_a_replica_keeps_its_calls_and_leases_when_redis_drops_every_subscription(
    store, redis_server
):
    quick, slow = Replica(store, polling=True), Replica(store, polling=True)
    for replica in (slow, quick, slow, quick):
        await replica.beat(hearing=True)
    await enqueue(store, show(1, "turn"))
    assert (await Outbox(store, slow.id, FREE).exchange([], room=1))[0]

    assert redis_server.client.client_kill_filter(_type="pubsub") == 2  # as a restart does
    while not redis_server.client.pubsub_channels():
        await quick.beat(hearing=True)
    await quick.beat(hearing=True)
    assert (await Outbox(store, quick.id, FREE).exchange([], room=1))[0] == []
    assert (len(quick.shards), quick.polls) == (8, False)

    while len(redis_server.client.pubsub_channels()) < 2:
        await slow.beat(hearing=True)
    await slow.aclose()
    while len(redis_server.client.pubsub_channels()) > 1:
        await quick.beat(hearing=True)
    await quick.beat(hearing=True)
    await quick.aclose()
    assert quick.polls, "a kill is again seen at once"


@pytest.mark.parametrize("slot", ["lobby:board", "-lobby:board", "--:board"])
async def test_a_slot_keeps_its_message_whatever_a_lobbys_id_begins_with(store, slot):
    outbox = Outbox(store, "me", FREE)
    await enqueue(store, show(1, slot))
    ((loan, _),), _ = await outbox.exchange([], room=1)
    await enqueue(store, Outgoing(1, slot, Act.REMOVE))
    ((removal, _),), _ = await outbox.exchange([Receipt(loan, Slot(message=7))], room=1)
    assert removal.slot.message == 7
    assert (await UnitOfWork(store).delivery_of(1, slot))[0].message == 7


async def test_a_leftover_is_removed_before_a_waiting_message_can_take_it_up_again(store):
    outbox = Outbox(store, "me", FREE)
    await enqueue(store, show(1, "turn", message=1))
    ((loan, _),), _ = await outbox.exchange([], room=1)
    await enqueue(store, show(1, "turn", message=2))
    took_the_first = Receipt(
        loan, Slot(1), follow_up=Outgoing(1, "leftover", Act.REMOVE, message=2)
    )
    assert [one.act for one in await deliver_all(outbox, [took_the_first])] == [
        Act.REMOVE,
        Act.SHOW,
    ]


def board(game, text="", **more):
    """Under the slot's real name, by which the outbox knows a board."""
    lobby = Lobby(f"game{game}", None, Settings(), Moment(0, 0))
    slot = outgoing_board(lobby, Destination(-1, None, language("en"))).slot
    return show(-1, slot, text or f"board {game}", **more)


async def test_a_board_that_changes_while_it_is_being_sent_lets_the_other_boards_go_first(store):
    outbox = Outbox(store, "me", FREE)
    await enqueue(store, *(board(game, calm=True) for game in range(3)))
    ((loan, _),), _ = await outbox.exchange([], room=1)
    await enqueue(store, board(0, "newer", calm=True), show(-1, "notice"))
    sent = await deliver_all(outbox, [Receipt(loan, None)])
    assert [one.content.html for one in sent] == ["board 1", "board 2", "newer", "notice"]


async def test_a_board_that_must_be_tried_again_keeps_its_place(store):
    outbox = Outbox(store, "me", FREE)
    await enqueue(store, board(0, calm=True), board(1, calm=True))
    ((loan, _),), _ = await outbox.exchange([], room=1)
    await enqueue(store, board(0, "newer", calm=True))
    sent = await deliver_all(outbox, [Receipt(loan, None, settled=False)])
    assert [one.content.html for one in sent] == ["newer", "board 1"]


async def test_boards_wait_for_four_other_messages_at_most_and_each_kind_keeps_its_order(store):
    for game in range(7):
        await enqueue(store, board(game), show(-1, f"ending {game}"))
    await enqueue(store, board(7))
    sent = [one.content.html for one in await deliver_all(Outbox(store, "me", FREE))]
    assert sent == [
        *(f"{kind} {game}" for game in range(4) for kind in ("board", "ending")),
        *(f"board {game}" for game in range(4, 8)),
        *(f"ending {game}" for game in range(4, 7)),
    ]


async def test_seven_busy_boards_and_a_flood_of_replies_share_the_group(store):
    outbox, receipts, sent = Outbox(store, "me", FREE), [], []
    await enqueue(store, *(show(-1, f"reply {number}") for number in range(40)))
    await enqueue(store, *(board(game, calm=True) for game in range(7)))
    for _ in range(66):
        ((loan, one),), _ = await outbox.exchange(receipts, room=1)
        await enqueue(store, *(board(game, calm=True) for game in range(7)))
        receipts = [Receipt(loan, None)]
        sent.append(one.content.html)
    boards = {f"board {game}" for game in range(7)}
    assert all(boards <= set(sent[start : start + 11]) for start in range(56))
    assert [text for text in sent if text not in boards] == [f"reply {n}" for n in range(24)]


async def test_a_board_does_not_pass_its_own_removal(store):
    await enqueue(store, *(show(-1, f"reply {number}") for number in range(9)))
    await enqueue(store, Outgoing(-1, board(0).slot, Act.REMOVE), board(0))
    sent = await deliver_all(Outbox(store, "me", FREE))
    assert [one.act for one in sent[-2:]] == [Act.REMOVE, Act.SHOW]


async def test_a_first_upload_whose_place_has_lapsed_as_it_was_drawn_waits_for_another(store):
    outbox = Outbox(store, "me", Rates(overall_per_second=30))
    await enqueue(store, *(show(chat, "deal") for chat in range(1, 50)))
    ((slow, _),), _ = await outbox.exchange([], room=1)
    await store.command("ZINCRBY", f"{store.prefix}flying", -5000, slow.id)
    assert len((await outbox.exchange([], room=99))[0]) == 30
    assert await outbox.book_upload(slow) > 0.9
