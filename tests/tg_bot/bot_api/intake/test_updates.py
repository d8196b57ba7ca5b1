import json

from tests.support.driver import CHOICES, buttons, having
from tg_bot.bot_api.intake.updates import keep
from tg_bot.store import inbox


async def kept_texts(store, *updates):
    await keep(store, updates)
    everything = dict.fromkeys(range(inbox.SHARDS), inbox.BEGINNING)
    return [entry.text for entry in await inbox.read(store, everything, wait=None)]


async def test_a_waiting_tap_holds_its_button_and_not_the_rest_of_the_hand(start_bot, tg, store):
    play = await start_bot()
    group, (first, *_) = await play.game()
    await play.arrange(group, hands={0: "dog bone apple cheese umbrella"})
    await start_bot.stop()
    tg.updates.clear()
    turn = having(first.chat, *CHOICES)
    tg.tap(first, turn, buttons(turn, "🧟")[0])
    [text] = await kept_texts(store, tg.updates.peek(1)[0].body)
    assert "Dog" in text
    assert not any(card in text.lower() for card in ("bone", "apple", "cheese", "umbrella"))


async def test_a_tap_of_any_other_shape_is_kept_as_it_came(store):
    messages = (None, 1, {}, {"reply_markup": []}, {"reply_markup": {"inline_keyboard": [[1]]}})
    updates = [{"update_id": 1, "callback_query": {"message": message}} for message in messages]
    assert list(map(json.loads, await kept_texts(store, *updates))) == updates
