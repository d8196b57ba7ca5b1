"""A button is there only when it would work, in a chat and on a page alike."""

from tests.support.driver import having, labels
from tests.support.pages import settle


def signs(message):
    return {label.split()[0] for label in labels(message)}


async def test_with_seven_seated_neither_side_offers_a_computer(pages, play):
    group, people = await play.lobby(7)
    page = await pages.open(people[0])
    assert "🤖" not in signs(having(group, "▶️")) and "add_computer" not in page.deeds

    await play.tap(people[6], group, "🚪")
    await settle(play, page)
    assert "🤖" in signs(having(group, "▶️")) and "add_computer" in page.deeds


async def test_each_copy_of_an_invitation_has_its_readers_own_buttons(play):
    _, (host, friend) = await play.invitation(2)
    assert signs(having(host.chat, "🚪")) == {"💌", "🚪", "🤖", "▶️", "⚙️"}
    assert signs(having(friend.chat, "🚪")) == {"💌", "🚪", "🤖", "▶️"}

    await play.tap(host, host.chat, "🚪")
    assert "⚙️" in signs(having(friend.chat, "🚪"))


async def test_where_only_admins_start_only_an_admin_is_offered_it_in_private(pages, play, tg):
    group, (ann, bob, _) = await play.lobby(3)
    tg.promote(bob, group)
    await play.say(bob, group, "/settings")
    for sign in ("🏠", "▶️", "✅"):
        await play.tap(bob, group, sign)
    tg.demote(ann, group)
    for person in (ann, bob):
        await play.say(person, person.chat, "/board")
    assert ["▶️" in signs(having(one.chat, "🚪")) for one in (ann, bob)] == [False, True]
    assert "▶️" in signs(having(group, "🚪"))

    hers, his = await pages.open(ann), await pages.open(bob)
    await his.until(lambda: "start" in his.deeds)
    assert "start" not in hers.deeds
    assert (await his.do("start"))["done"]
