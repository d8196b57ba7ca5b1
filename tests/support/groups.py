"""Groups whose lobby is not the usual one."""

from tests.support.driver import having, last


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
