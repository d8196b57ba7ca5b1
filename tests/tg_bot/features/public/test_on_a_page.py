import json

from tests.support.driver import buttons, last, saying
from tests.support.pages import play_out, settle, signs
from tests.support.strangers import (
    add_stranger,
    alias_of,
    arrive,
    ask_for_a_table,
    giveaways,
    table_of,
)


async def ask(page):
    return await page.tap(page.state["onward"], "🌍")


async def dealt(*opened):
    for page in opened:
        await page.until(lambda page=page: page.state["hand"])


async def test_four_with_no_chat_are_led_to_a_table_and_see_only_aliases(pages, play, tg):
    people = [add_stranger(tg) for _ in range(4)]
    opened = [await pages.open(person) for person in people]
    for count, page in enumerate(opened[:3], 1):
        wait = await ask(page)
        assert wait["is_pending"] and f"{count}/4" in str(wait["paragraphs"])
    assert "3/4" in str((await opened[0].press(wait["name"]))["paragraphs"])
    await ask(opened[3])
    await dealt(*opened)
    assert opened[0].deeds == {"leave": "menu"} and not opened[0].state["invitation"]

    friend = add_stranger(tg)
    spectator = await pages.open(friend, opened[0].state["game"])
    await opened[0].until(lambda: opened[0].state["onlookers"]["count"] == 1)
    await opened[1].send("react", emoji="🎉")
    (reaction,) = await opened[0].until(lambda: opened[0].all("reaction"))
    assert reaction["name"] == await alias_of(play, people[1])
    await play_out(opened)
    await settle(play, *opened)
    for page in opened:
        assert (await page.ask("replay", game=page.state["game"]))["steps"]
        assert await alias_of(play, people[0]) in json.dumps(page.state, ensure_ascii=False)
        await page.tap(page.state["onward"], "⭐")
        await page.press("stats")
    assert opened[0].state["onlookers"] == {"count": 1, "names": []}
    texts = [text for page in (*opened, spectator) for text in page.texts]
    assert not giveaways(texts, [*people, friend])
    assert not any(person.chat.history for person in people)

    assert signs(opened[0].state["onward"]) == ["🔁", "⭐"]
    assert (await opened[0].tap(opened[0].state["onward"], "🔁"))["is_pending"]
    await play.wait(15)
    await dealt(opened[0])


async def test_chat_and_app_sit_together_and_a_page_spares_its_chat(pages, play):
    ann, bob = await arrive(play, 2)
    page = await pages.open(ann)
    await ask(page)
    await ask_for_a_table(play, bob)
    assert "2/4" in last(bob.chat).text
    await play.wait(15)
    await dealt(page)
    await settle(play, page)
    assert saying(bob.chat, "Public table") and not saying(ann.chat, "Public table")


async def test_the_wait_can_be_left_and_looking_at_it_again_joins_nothing(pages, play):
    (ann,) = await arrive(play, 1)
    page = await pages.open(ann)
    wait = await ask(page)
    assert not (await page.tap(wait["rows"], "🚪"))["refusal"]
    assert not (await page.press(wait["name"]))["is_pending"]
    await play.wait(15)
    assert not await table_of(play, ann)


async def test_a_page_that_missed_the_deal_finds_its_table_by_asking(pages, play):
    (ann,) = await arrive(play, 1)
    wait = await ask(page := await pages.open(ann))
    await page.close()
    await play.wait(15)
    page = await pages.open(ann)
    await page.ask("home", "state")
    await page.press(wait["name"])
    await dealt(page)


async def test_when_the_chat_is_full_the_app_is_offered_and_has_room(pages, start_bot, limits):
    limits["public_tables_in_chat"] = 0
    play = await start_bot()
    ann, bob = await arrive(play, 2)
    await ask_for_a_table(play, ann)
    await play.wait(15)
    await ask_for_a_table(play, bob)
    assert buttons(last(bob.chat), "🎮")[0].web_app.endswith("?open=anyone")
    page = await pages.open(bob)
    await page.press("anyone")
    await play.settle()
    assert not saying(bob.chat, "are taken")
    await play.wait(15)
    await dealt(page)
