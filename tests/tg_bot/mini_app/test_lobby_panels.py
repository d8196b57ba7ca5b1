"""A page has the lobby's settings and lists, as the same panels that a chat has."""

from tests.support.driver import having, labels, last
from tests.support.nights import CROWD, crowd
from tests.support.pages import code_in, offers, settle, signs
from tests.support.wire import read_press
from tg_bot.actions import settings


async def test_the_host_changes_a_setting_and_the_group_sees_it(pages, play):
    group, (ann, bob, _) = await play.lobby()
    page = await pages.open(ann)
    panel = await page.panel("settings")
    await play.tap(ann, group, "⚙️")
    assert [offer["label"] for offer in offers(panel["rows"])] == labels(last(group))

    paces = await page.tap(panel["rows"], "⏳")
    assert (await page.tap(paces["rows"], "⏳", "5 min"))["keeps_sheet"]
    assert "⏳ 5 min ✓" in str((await page.press(paces["name"]))["rows"])
    await play.settle()
    assert "5 min a turn" in having(group, "✋").text

    other = await pages.open(bob)
    assert "settings" not in other.deeds
    assert "Only the host" in (await other.tap(paces["rows"], "⏳", "30 s"))["refusal"]


async def test_every_setting_can_be_reached_and_no_button_names_an_id(pages, play, tg):
    group, (ann, *others) = await play.lobby(4)
    await play.tap(ann, group, "🤖")
    await play.remove(ann, group, "Dan", "🚫")
    page, seen = await pages.open(ann), {}
    waiting = offers((await page.panel("settings"))["rows"])
    opening = {row.name for row in settings.ACTIONS if row.opens}
    while waiting:
        data = waiting.pop()["press"]
        if data not in seen:
            seen[data] = read_press(data).action
            waiting += offers((await page.press(data))["rows"]) if seen[data] in opening else []

    assert {row.name for row in settings.ACTIONS} - set(seen.values()) == {"setup"}
    secrets = [(await play.stored(group)).id, *(str(one.id) for one in (ann, *others))]
    assert not [secret for secret in secrets if any(secret in text for text in page.texts)]


async def test_the_host_removes_keeps_out_and_lets_back(pages, play):
    group, (ann, bob, _) = await play.lobby()
    page = await pages.open(ann)
    players = await page.tap((await page.panel("settings"))["rows"], "👥")
    assert [offer["label"] for offer in offers(players["rows"])] == ["❌ Bob", "❌ Cat", "↩️ Back"]
    question = await page.tap(players["rows"], "❌", "Bob")
    await page.tap(question["rows"], "🚫")
    assert (await play.stored(group)).kept_out(bob.id)
    assert "out of date" in (await page.tap(question["rows"], "❌"))["refusal"]

    players = await page.press(question["name"])  # with nobody left to ask about
    await page.tap(players["rows"], "🚫", "Bob")
    assert not (await play.stored(group)).kept_out(bob.id)


async def test_an_admin_with_no_seat_runs_the_game_and_gets_no_seat_or_hand(pages, play, tg):
    group, _ = await play.game()
    admin = tg.add_person("Zed")
    tg.join(admin, group)
    tg.promote(admin, group)
    page = await pages.open(admin, code_in(group))
    await page.ask("menu")
    await page.until(lambda: page.deeds)
    assert set(page.deeds) == {"pause", "end", "settings"} and not page.state["hand"]

    more = await page.tap((await page.panel("settings"))["rows"], "⋯")
    await page.tap((await page.tap(more["rows"], "🏠"))["rows"], "▶️")
    assert (await play.stored(group)).group_settings.admins_start
    assert not (await page.do("join"))["done"]
    assert (await page.do("end"))["done"] and (await page.do("rematch"))["done"]
    lobby = await play.stored(group)
    assert lobby.is_open and not lobby.member(admin.id)


async def test_the_groups_lists_are_for_its_members(pages, play, tg):
    group, people = await play.game()
    await play.play_out(people)
    await play.say(people[0], group, "/top")
    member = await pages.open(await play.bystander(group), code_in(group)[:16])
    rows = (await member.ask("menu"))["rows"]
    assert signs(rows) == ["📊", "📅", "🔔"]
    in_chat = [paragraph.splitlines() for paragraph in last(group).text.split("\n\n")[1:]]
    assert (await member.tap(rows, "📊"))["paragraphs"] == in_chat
    assert "no results" in str(await member.tap(rows, "📅"))
    assert signs((await member.tap(rows, "🔔"))["rows"]) == ["🔔", "🔕"]

    stranger = await pages.open(tg.add_person("Zed"), code_in(group)[:16])
    assert (await stranger.ask("menu"))["rows"] == []
    for sign in signs(rows):
        assert "not in" in (await stranger.tap(rows, sign))["refusal"]


async def test_a_cups_bracket_is_in_the_menu(pages, play):
    people = await play.people(8, CROWD)
    group = await play.group(people)
    await play.gather(group, people)
    await play.tap(people[0], group, "🏆")
    page = await pages.open(people[0])
    bracket = await page.tap((await page.ask("menu"))["rows"], "🏆")
    shown = next(one.text for one in group.messages if one.text.startswith("🏆 The cup"))
    lines = [bracket["title"], *(line for lines in bracket["paragraphs"] for line in lines)]
    assert lines == [line for line in shown.splitlines() if line]


async def test_a_refusal_has_the_button_that_mends_it(pages, play):
    group, (first, second, _) = await play.game()
    page = await pages.open(first)
    move = page.moves[0]
    await play.say(second, group, "/pause")
    refused = await page.move(*move)
    assert not refused["done"] and signs([refused["mends"]]) == ["▶️"]
    await page.tap([refused["mends"]], "▶️")
    await settle(play, page)
    assert (await page.move(*move))["done"]


async def test_a_press_meant_for_another_lobby_changes_nothing(pages, play):
    group, (ann, *_) = await play.lobby()
    page = await pages.open(ann)
    refused = await page.ask("press", "pressed", data="pace::0:0:30", game="A" * 16)
    assert refused["refusal"] and (await play.stored(group)).settings.turn_seconds == 90


async def test_a_late_tap_in_a_side_game_does_not_end_the_lobbys_own(pages, play):
    group, people = await crowd(play, 10)
    await play.tap(people[0], group, "▶️")
    await play.tap(people[-1], group, "▶️", "another")
    play.tg.promote(people[-1], group)
    page = await pages.open(people[-1])
    ended, late = [await page.do("end") for _ in range(2)]
    assert ended["done"] and not late["done"] and (await play.stored(group)).match
