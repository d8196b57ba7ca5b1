"""Steps that tests of groups share."""

from dataclasses import replace

from tests.support.driver import having, last
from tg_bot.features.subscriptions import notifying
from tg_bot.service.events import Saved


async def set_up(play, *signs, count=3, **kind):
    """Ann owns the group, and taps these before there is any lobby."""
    people = await play.people(count)
    group = await play.group(people, **kind)
    await play.say(people[0], group, "/settings")
    panel = last(group)
    for sign in (*signs, "✅"):
        await play.tap(people[0], panel, sign)
    return group, people


async def hosted_with_no_seat(play, group, people):
    """Zed has never opened the bot, and so is not seated."""
    zed = play.tg.add_person("Zed")
    play.tg.join(zed, group)
    await play.say(zed, group, "/newgame")
    for person in people:
        await play.tap(person, group, "✋")
    assert "👑 Host: Zed" in having(group, "✋").text
    return zed


async def call_subscribers(context, lobby):
    """Stage what follows when that lobby opens."""
    await context.work.fetch()
    closed = replace(lobby, is_open=False)
    await notifying.call_subscribers(
        context, Saved(closed, lobby, (), None, None, is_new=False, in_app=frozenset())
    )


async def send_unoffered(play, person, message, action, choice=""):
    """Send the data of a button that this message does not have, as an older one might."""
    data = [button.data.split(":") for button in message.buttons if button.data]
    assert action not in (name for name, *_ in data)
    _, lobby, game, *_ = data[0]
    return await play.press(person, message, f"{action}:{lobby}:{game}:0:{choice}")
