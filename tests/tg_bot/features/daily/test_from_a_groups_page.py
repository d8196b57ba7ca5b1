"""Today's deal, begun on the page that a group's 🎮 opens."""

from tests.support.challenges import give_up, ranked
from tests.support.pages import code_in, settle


async def test_a_member_counts_there_and_an_outsider_with_the_link_does_not(day, pages, play):
    group, (ann, *_) = await play.game()
    member = await play.bystander(group)
    (outsider,) = await play.people(1, names=["Zed"])
    for person in (member, outsider):
        page = await pages.open(person, code_in(group))
        await page.ask("press", "pressed", data=f"daily!::{day}:0:")
        await settle(play, page)
        await page.close()
        await play.say(person, person.chat, "/hand")
        await give_up(play, person)
    assert await ranked(play, group, ann) == ["🧟 Dan · no win"]
