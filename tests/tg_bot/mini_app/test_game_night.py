"""Lines, games side by side and cups, through the socket."""

import asyncio

import pytest

from tests.support.driver import saying
from tests.support.nights import crowd, play_game, players, side_by_side, side_games
from tests.support.pages import everyone, play_out, settle
from tests.support.servers import free_port
from tg_bot.store.codes import game_code

FINAL = "🏆 Final · Family"


@pytest.fixture(autouse=True)
def no_second_look(limits):
    """So that a page gets nowhere but by an event, and need not beat."""
    limits.update(reread_seconds=600, silence_seconds=600)


def code_of(game):
    return game_code(game.id, game.games)


def label(page, action):
    return next(control["label"] for control in page.state["controls"] if control["deed"] == action)


async def shows(page, title):
    await page.until(lambda: page.state["title"] == title)


async def play_until_the_final(play, group, opened):
    while not (await play.stored(group)).cup.heats[1].is_over:
        for page in opened:
            if page.moves and page.state["title"] != FINAL:
                await page.move()


async def admin_sets(play, admin, group, *signs):
    play.tg.promote(admin, group)
    await play.say(admin, group, "/settings")
    await play.tap(admin, group, "🏠")
    for sign in signs:
        await play.tap(admin, group, sign)
    await play.tap(admin, group, "✅ Done")


async def test_a_small_group_sees_no_line_and_no_split(pages, play):
    _, people = await play.lobby(7)
    page = await pages.open(people[0])
    assert (page.state["line"], page.state["others"], page.state["title"]) == (None, [], "Family")
    assert page.deeds == {"start": "main", "settings": "main", "leave": "menu"}


async def test_someone_in_line_sees_their_place_and_can_give_it_up(pages, play):
    _, people = await crowd(play, 9)
    first, last = await everyone(pages, play, [people[0], people[8]])
    line = last.state["line"]
    assert (line["names"], line["own"]) == (["Guest08", "Guest09"], 1)
    assert first.state["line"]["own"] is None
    assert last.deeds == {"split": "main", "cup": "menu", "leave": "main"}
    assert label(last, "split") == "👥 Everyone plays: 5 + 4"
    assert [row["status"] for row in last.all("games")[0]["games"]] == ["🧍 You are in line."]
    assert (await last.do("leave"))["done"]
    await first.until(lambda: first.state["line"]["names"] == ["Guest08"])


async def test_each_page_follows_its_person_into_their_game(pages, play, start_bot):
    port = free_port()
    await start_bot(port=port)
    group, people = await crowd(play, 9)
    urls = [None, f"http://127.0.0.1:{port}/app"]
    opened = {one.id: await pages.open(one, url=urls[n % 2]) for n, one in enumerate(people)}
    assert (await opened[people[8].id].do("split"))["done"]
    games = await side_games(play, group)
    for game, title in zip(games, ("🏥 Hospital · Family", "🏫 School · Family"), strict=True):
        for seat, person in enumerate(players(play, game)):
            await shows(page := opened[person.id], title)
            assert {frame["game"] for frame in page.all("state") if frame["hand"]} == {
                code_of(game)
            }
            hand = sorted(card["card"] for card in page.state["hand"])
            assert (page.state["seat"], hand) == (seat, sorted(game.match.game.hands[seat]))
            await page.until(lambda page=page: page.state["board"]["seats"][0]["in_app"])
            assert [row["title"] for row in (await page.ask("games"))["games"]] == [title]


async def test_a_split_spares_the_chats_of_pages_that_confirm_it(pages, play):
    _, people = await crowd(play, 8)
    opened = await everyone(pages, play, people)
    opened[7].attentive = False
    had = [len(person.chat.messages) for person in people]
    await opened[0].do("split")
    for page in opened:
        await page.until(lambda page=page: page.state["hand"])
    await settle(play, *opened)
    await play.wait(6)
    grown = [len(one.chat.messages) > n for one, n in zip(people, had, strict=True)]
    assert grown == [False] * 7 + [True]


async def test_a_doubled_tap_deals_once(pages, play):
    group, people = await crowd(play, 9)
    taps = await everyone(pages, play, people[:2])
    answers = await asyncio.gather(*(page.do("split") for page in taps))
    assert sorted(answer["done"] for answer in answers) == [False, True]
    assert len(await side_games(play, group)) == 2


async def test_the_line_starts_another_game_and_a_doubled_tap_no_third(pages, play):
    group, people = await crowd(play, 17)
    await play.tap(people[0], group, "▶️")
    seated, first, last = await everyone(pages, play, [people[0], people[7], people[16]])
    assert (last.state["hand"], last.state["seat"]) == ([], None)
    assert last.state["advice"] == "🧍 You are in line."
    assert set(last.deeds) == {"start_another", "split", "cup", "leave"}
    assert "start_another" not in seated.deeds
    deals = last.state["deals"]
    assert [(await last.do("start_another", deals=deals))["done"] for _ in "12"] == [True, False]
    await shows(first, "🏥 Hospital · Family")
    await shows(last, "🛒 Mall · Family")
    assert (len(await side_games(play, group)), len(last.state["line"]["names"])) == (1, 3)


async def test_a_split_asks_before_it_leaves_out_a_newcomer(tg, pages, start_bot):
    tg.main_web_app = None  # or ✋ would seat them at once
    play = await start_bot()
    group, people = await crowd(play, 8)
    tg.join(zed := tg.add_person("Zed"), group)
    await play.tap(zed, group, "✋")
    page = await pages.open(people[0])
    warnings = {control["deed"]: control["warning"] for control in page.state["controls"]}
    assert warnings["cup_anyway"] == "Still joining: Zed. Start anyway?"
    assert not (await page.do("cup"))["done"]
    assert (await page.do("cup_anyway"))["done"]
    assert (await play.stored(group)).cup


async def test_any_link_gives_a_player_their_own_game_and_others_the_linked_one(pages, play):
    group, (hospital, _) = await side_by_side(play, 8)
    own, other = map(code_of, await side_games(play, group))
    lobby = code_of(await play.stored(group))
    for link in (None, own, other, lobby):
        page = await pages.open(hospital[0], link)
        assert (page.state["game"], page.state["seat"]) == (own, 0)
    zed, waiting = await play.bystander(group, "Zed"), await play.bystander(group, "Wes")
    await play.say(waiting, group, "/join")
    for person in (zed, waiting):
        page = await pages.open(person, other)
        assert (page.state["game"], page.state["hand"], page.deeds) == (other, [], {})
        assert not (await page.do("pause"))["done"]
    page = await pages.open(zed, lobby)
    assert [game["game"] for game in page.state["others"]] == [own, other]


async def test_someone_who_watches_from_the_line_is_taken_to_the_lobbys_own_game(pages, play):
    group, _ = await side_by_side(play, 8)
    late = [await play.bystander(group, name) for name in ("Xan", "Yul", "Zed")]
    for person in late:
        await play.say(person, group, "/join")
    page = await pages.open(late[0], code_of((await side_games(play, group))[0]))
    await play.tap(late[1], group, "▶️")
    await shows(page, "🛒 Mall · Family")
    assert page.state["hand"]


async def test_a_side_games_ending_stays_until_a_rematch_leads_to_the_lobby(pages, play):
    group, (hospital, _) = await side_by_side(play, 8)
    opened = await everyone(pages, play, hospital)
    await play_out(opened)
    await settle(play, *opened)
    first, second = opened[:2]
    assert (first.state["title"], first.deeds) == ("🏥 Hospital · Family", {"rematch": "main"})
    assert [game["title"] for game in first.state["others"]] == ["🏫 School"]
    await second.send("react", emoji="🎉")
    await first.until(lambda: first.all("reaction"))

    assert (await first.do("rematch"))["done"]
    for page in opened:
        await page.until(lambda page=page: page.state["gathering"])
    assert (first.state["title"], "ready" in first.deeds) == ("Family", False)
    await second.until(lambda: not second.state["stamp"])
    assert (await play.stored(group)).is_silent(hospital[2].id)  # their page came by itself
    assert (await second.do("ready"))["words"] == "Good, you're ready."
    await first.until(lambda: str(first.state["gathering"]).count("👍") == 2)


async def test_an_ending_is_shown_even_if_the_lobby_is_open_already(pages, play):
    group, (hospital, _) = await side_by_side(play, 8)
    await play.say(await play.bystander(group, "Zed"), group, "/join")
    page, *others = await everyone(pages, play, hospital)
    await play_out([page, *others])
    assert page.state["advice"] == "🔁 Another game is gathering"
    await page.do("rematch")
    await page.until(lambda: page.state["gathering"])
    assert len(page.state["gathering"]["players"]) == 5


async def test_someone_who_left_a_side_game_takes_their_seat_back(pages, play):
    group, (hospital, _) = await side_by_side(play, 8)
    page = await pages.open(hospital[1])
    await page.do("leave")
    await page.until(lambda: "join" in page.deeds)
    assert (await page.do("join"))["done"]
    await page.until(lambda: page.state["hand"])
    lobby = await play.stored(group)
    assert (lobby.is_in_a_game(hospital[1].id), lobby.queue) == (True, ())


async def test_a_cup_leads_from_an_ended_heat_to_the_final_and_a_champion(pages, play):
    group, heats = await side_by_side(play, 8, "🏆")
    await play.say(zed := await play.bystander(group, "Zed"), group, "/join")
    early, late = [await everyone(pages, play, heat) for heat in heats]
    by_person = dict(zip([one.id for heat in heats for one in heat], early + late, strict=True))
    await play_out(early)
    seat = early[0].state["result"]["winner"]
    winner, name = early[seat], heats[0][seat].first_name
    assert winner.state["result"]["remarks"][0] == f"🥇 {name} goes on to the final."
    assert ("final" in winner.state["advice"], winner.deeds) == (True, {"leave": "menu"})
    assert not (await winner.do("rematch"))["done"]
    elsewhere = await pages.open(heats[0][seat])
    assert "final" in elsewhere.state["advice"]
    await elsewhere.send("open", game=elsewhere.state["others"][0]["game"])
    await shows(elsewhere, "🏫 School · Family")
    assert not elsewhere.state["hand"]
    spectator = await pages.open(zed, elsewhere.state["game"])

    await play_until_the_final(play, group, late)
    (final,) = await side_games(play, group)
    finalists = [by_person.pop(person.id) for person in final.match.people]
    for page in (*finalists, elsewhere):
        await shows(page, FINAL)
        assert page.state["hand"]
    for page in (*by_person.values(), spectator):
        await page.until(
            lambda page=page: (
                page.state["others"] == [{"game": code_of(final), "title": "🏆 Final"}]
            )
        )
        assert page.state["result"]
    await play_out(finalists)
    assert finalists[0].state["result"]["remarks"][0].endswith("wins the cup!")


async def test_a_finalist_who_never_saw_their_heat_end_is_told_in_the_chat(pages, play):
    group, (hospital, school) = await side_by_side(play, 8, "🏆")
    await play_game(play, hospital)
    opened = await everyone(pages, play, school)
    await play_until_the_final(play, group, opened)
    lobby = await play.stored(group)
    won = next(one.player.id for one in lobby.cup.heats[1].entrants if one.has_won)
    page = opened[[one.id for one in school].index(won)]
    await shows(page, FINAL)
    await settle(play, page)
    assert saying(play.tg.people[won].chat, "goes on to the final")


async def test_a_finalist_withdraws_from_their_heats_ending(pages, play):
    group, (hospital, _) = await side_by_side(play, 8, "🏆")
    opened = await everyone(pages, play, hospital)
    await play_out(opened)
    seat = opened[0].state["result"]["winner"]
    assert (await opened[seat].do("leave"))["done"]
    await opened[seat].until(lambda: opened[seat].deeds == {"rematch": "main"})
    assert not (await play.stored(group)).member(hospital[seat].id)


async def test_the_countdown_is_shown_put_off_and_deals(pages, play):
    group, people = await crowd(play, 8)
    await play.say(people[0], group, "/settings")
    await play.tap(people[0], group, "⏱")
    page = await pages.open(people[7])
    assert 60 < page.state["clock"]["left"] <= page.state["clock"]["total"] == 120
    assert (await page.do("more_time"))["words"] == "The start is put off."
    await page.until(lambda: page.state["clock"]["left"] > 180)
    await play.wait(240)
    await page.until(lambda: page.state["hand"])


@pytest.mark.parametrize("action", ["start", "split"])
async def test_where_only_admins_start_an_admin_in_line_can(pages, play, action):
    group, people = await crowd(play, 8)
    await admin_sets(play, people[7], group, "▶️ Who starts")
    member, admin = await everyone(pages, play, [people[1], people[7]])
    why_not, _, _ = member.state["advice"].partition(" 🚁")
    assert why_not == "In this group only admins start games."
    assert (await member.do(action))["words"] == why_not
    assert action in admin.deeds
    assert (await admin.do(action))["done"]
    await member.until(lambda: member.state["hand"])


async def test_where_hosts_pause_an_admin_can_in_a_side_game(pages, play):
    group, people = await crowd(play, 8)
    await admin_sets(play, people[0], group, "⏸")
    await play.tap(people[0], group, "👥")
    game = (await side_games(play, group))[0]
    guests = [one for one in players(play, game) if one.id not in (game.host, people[0].id)]
    play.tg.promote(guests[0], group)
    admin, member = await everyone(pages, play, guests[:2])
    assert "only the host" in (await member.do("pause"))["words"]
    assert [(await admin.do(action))["done"] for action in ("pause", "resume")] == [True, True]
