"""Who may watch, and who is counted."""

from dataclasses import replace

import pytest

from core.lobby import Player
from tests.support.nights import crowd, side_by_side, side_games
from tests.support.pages import code_in, everyone, next_move, settle
from tg_bot.playground.faults import ServerError
from tg_bot.store.codes import game_code

KEPT_OUT = "You can't watch here until you are let back in."


@pytest.fixture(autouse=True)
def no_second_look(limits):
    limits.update(reread_seconds=600, silence_seconds=600)


async def turned_away(page):
    await page.until(lambda: page.state["game"] is None)
    assert page.state["board"] is None
    return page.state["status"]


async def deal_again(page):
    """As the host. Returns the new game's code."""
    code = page.state["game"]
    for action in ("end", "rematch", "add_computer", "start_anyway"):
        assert (await page.do(action))["done"]
    await page.until(lambda: page.state["game"] != code)
    return page.state["game"]


async def sees_nothing_of(pages, person, code):
    page = await pages.open(person, code)
    replay = await page.ask("replay", game=code)
    assert not any(frame["game"] for frame in page.all("state"))
    return (await turned_away(page), replay["refusal"], replay["steps"]) == (KEPT_OUT, KEPT_OUT, [])


@pytest.mark.parametrize("how", ["🚫", "banned"])
async def test_a_player_who_is_kept_out_sees_no_more(tg, pages, play, how):
    group, people = await play.game(4)
    host, first = await play.host(group), code_in(group)
    victim = next(one for one in people[::-1] if one is not host)
    hosts, page = await everyone(pages, play, [host, victim])
    if how == "banned":
        tg.kick(victim, group)
    else:
        await play.remove(host, group, victim.first_name, how)
    assert await turned_away(page) == KEPT_OUT

    second = await deal_again(hosts)
    await hosts.send("react", emoji="😈")
    await settle(play, hosts, page)
    assert second not in "".join(page.texts) and not page.all("reaction")
    assert await sees_nothing_of(pages, victim, first)
    assert await sees_nothing_of(pages, victim, second)


async def test_a_spectator_who_is_banned_is_turned_away_at_once(tg, pages, play):
    group, (ann, _, _) = await play.game()
    zed = await play.bystander(group, "Zed")
    hers, his = await pages.open(ann), await pages.open(zed, code_in(group))
    await hers.until(lambda: hers.state["onlookers"]["count"])
    tg.kick(zed, group)
    assert await turned_away(his) == KEPT_OUT
    await hers.until(lambda: not hers.state["onlookers"]["count"])


async def test_a_ban_that_the_bot_is_not_told_of_holds_from_the_next_game(tg, pages, play):
    group, _ = await play.game()
    zed = await play.bystander(group, "Zed")
    hosts, his = await pages.open(await play.host(group)), await pages.open(zed, code_in(group))
    tg.kick(zed, group, announce=False)
    second = await deal_again(hosts)
    assert await turned_away(his) == KEPT_OUT
    assert second not in "".join(his.texts)

    tg.fault = lambda call: ServerError() if call.method == "getChatMember" else None
    third = await deal_again(hosts)
    assert await sees_nothing_of(pages, zed, third)
    assert (await pages.open(tg.add_person("Yan"), third)).state["board"]


async def test_such_a_ban_also_keeps_the_codes_of_games_dealt_beside(tg, pages, play):
    group, people = await crowd(play, 8)
    zed, lobby = await play.bystander(group, "Zed"), await play.stored(group)
    page = await pages.open(zed, game_code(lobby.id, lobby.games))
    assert page.state["gathering"]
    tg.kick(zed, group, announce=False)
    await play.tap(people[0], group, "👥")
    await page.until(lambda: page.state["others"] or not page.state["game"])
    assert not any(frame["others"] for frame in page.all("state"))


async def test_whoever_only_leaves_the_group_goes_on_watching(tg, pages, play):
    group, people = await play.game()
    zed = await play.bystander(group, "Zed")
    opened, his = await everyone(pages, play, people), await pages.open(zed, code_in(group))
    tg.leave(zed, group)
    await play.settle()
    await next_move([*opened, his])
    assert all(frame["board"] for frame in his.all("state"))


@pytest.mark.parametrize("how", ["🚫", "banned"])
async def test_being_kept_out_holds_for_the_games_beside_the_lobby(tg, pages, play, how):
    group, games = await side_by_side(play, 8)
    host = await play.host(group)
    victim = next(one for game in games[::-1] for one in game[::-1] if one is not host)
    codes = [game_code(game.id, game.games) for game in await side_games(play, group)]
    page = await pages.open(victim)
    if how == "banned":
        tg.kick(victim, group)
    else:
        lobby = await play.stored(group)
        await play.put(replace(lobby, barred=(Player(victim.id),)))
        await page.do("leave")
    assert await turned_away(page) == KEPT_OUT
    for code in codes:
        assert await sees_nothing_of(pages, victim, code)


async def test_hidden_pages_and_removed_players_are_counted(tg, pages, play):
    group, people = await play.game(4)
    host = await play.host(group)
    removed = next(one for one in people if one is not host)
    hosts, _ = await everyone(pages, play, [host, removed])
    await pages.open(tg.add_person("Zed"), code_in(group), visible=False)
    await hosts.until(lambda: hosts.state["onlookers"] == {"count": 1, "names": ["Zed"]})
    await play.remove(host, group, removed.first_name)
    await hosts.until(lambda: hosts.state["onlookers"]["count"] == 2)


async def test_coming_back_costs_telegram_no_second_look_up(tg, pages, play):
    group, _ = await play.game()
    zed = tg.add_person("Zed")
    await pages.open(zed, code_in(group))
    asked = tg.counts["getChatMember"]
    for _ in range(3):
        assert (await pages.open(zed, code_in(group))).state["board"]
    assert tg.counts["getChatMember"] == asked


async def test_a_spectator_too_many_is_told_so_and_players_still_get_in(
    tg, pages, limits, start_bot
):
    limits["spectators"] = 2
    play = await start_bot()
    group, (ann, _, _) = await play.game()
    xia, yan, zed = map(tg.add_person, ("Xia", "Yan", "Zed"))
    watching = [await pages.open(one, code_in(group)) for one in (xia, xia, yan, yan)]
    assert all(page.state["board"] for page in watching)
    assert "Too many people" in await turned_away(await pages.open(zed, code_in(group)))
    assert (await pages.open(ann, code_in(group))).state["hand"]
