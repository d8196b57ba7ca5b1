"""The same game, through the socket."""

import re

import pytest

from tests.support.driver import CHOICES, buttons, having, last
from tests.support.pages import code_in, everyone, next_move, play_out, settle
from tests.support.servers import free_port
from tg_bot.store import StoreAway
from tg_bot.store.unit_of_work import UnitOfWork


async def test_without_the_setting_there_is_no_app(play):
    group, people = await play.game()
    await play.say(people[0], people[0].chat, "/start app_" + "a" * 16)
    assert not any(having(chat, "🎮") for chat in (group, *(one.chat for one in people)))
    assert not await play.store.command("KEYS", "*code:*")


async def test_the_deal_the_turn_and_the_board_lead_to_one_game(tg, pages, play):
    group, (ann, bob, _) = await play.game()
    code = code_in(group)
    assert buttons(last(group), "🎮")[0].url == f"https://t.me/{tg.bot_username}?startapp={code}"
    for person in (ann, bob):
        assert buttons(last(person.chat), "🎮")[0].web_app == f"{pages.url}?game={code}"


async def test_without_a_main_app_the_group_leads_through_the_private_chat(tg, pages, start_bot):
    tg.main_web_app = None
    play = await start_bot()
    group, _ = await play.game()
    zed = tg.add_person("Zed")
    await play.follow(zed, buttons(last(group), "🎮")[0].url)
    assert buttons(last(zed.chat), "🎮")[0].web_app == f"{pages.url}?game={code_in(group)}"


@pytest.mark.quick
async def test_a_card_says_what_it_would_do_to_whom(pages, play):
    group, (ann, bob, _) = await play.game()
    tables = {0: "bone", 1: "cheese bat apple ticket", 2: "dog chef miner bride"}
    await play.arrange(group, {0: "bone rat dog umbrella umbrella"}, tables)
    mine, his = await pages.open(ann), await pages.open(bob)
    hand = {card["card"]: card for card in mine.state["hand"]}
    assert hand["bone"]["targets"] == []
    assert [tuple(target.values()) for target in hand["rat"]["targets"]] == [
        (1, "cancels", "loses 🧀 · 4→3", "🛑"),
        (2, "turns", "turns into a zombie", "☠️"),
    ]
    assert (mine.state["status"], his.state["status"], his.moves) == (
        "Your turn",
        f"👉 Now playing: {ann.first_name}",
        [],
    )
    await mine.move("rat", 2)
    await his.until(lambda: his.state["happenings"])
    assert [(one["kind"], one["seat"]) for one in his.state["happenings"]] == [
        ("played", 0),
        ("turned", 2),
    ]


async def test_a_turn_can_begin_in_the_chat_and_end_on_the_page(pages, play):
    group, (ann, bob, _) = await play.game()
    await play.arrange(group, {0: "dog rat chef miner bride"})
    await play.tap(ann, ann.chat, "🧟", "Rat")
    page = await pages.open(ann)
    assert page.state["chosen"] == "rat"
    assert (await page.move("rat", 1))["done"]
    await settle(play, page)
    assert not having(ann.chat, *CHOICES)
    await play.move(bob)
    await page.until(lambda: page.state["board"]["turn_number"] == 2)


@pytest.mark.quick
async def test_a_repeated_foreign_or_illegal_move_changes_nothing(pages, play):
    group, (ann, bob, _) = await play.game()
    await play.arrange(group, {0: "dog rat chef miner bride"})
    mine, his = await pages.open(ann), await pages.open(bob)
    assert (await his.move("dog", 2))["words"] == "It's not your turn."
    for card, target in (("bone", 0), ("dog", 0), ("dog", 99)):
        assert (await mine.move(card, target))["words"] == "That card can't be played there."
    assert not (await mine.move("dog", 1, game="b" * 16))["done"]
    assert [(await mine.move("dog", 1, turn=0))["done"] for _ in range(2)] == [True, False]
    assert (await play.stored(group)).match.game.record == "k1"


async def test_an_action_counts_once_if_the_answer_to_its_commit_is_lost(pages, play, monkeypatch):
    group, (ann, _, _) = await play.lobby()
    page, commit, lost = await pages.open(ann), UnitOfWork.commit, []

    async def commit_unheard(work):
        result = await commit(work)
        if not lost:
            lost.append(work)
            raise StoreAway
        return result

    await settle(play, page)
    monkeypatch.setattr(UnitOfWork, "commit", commit_unheard)
    assert (await page.do("add_computer"))["done"]
    assert lost
    assert len((await play.stored(group)).players) == 4


async def test_a_move_at_one_replica_is_seen_at_another(tg, pages, play, start_bot):
    port = free_port()
    await start_bot(port=port)
    group, (ann, bob, _) = await play.game()
    there = f"http://127.0.0.1:{port}/app"
    await pages.open(tg.add_person("Zed"), code_in(group))
    mine, his = await pages.open(ann), await pages.open(bob, url=there)
    await next_move([mine, his])
    await his.until(lambda: his.moves and his.state["onlookers"] == {"count": 1, "names": ["Zed"]})
    await mine.send("react", emoji="😈")
    assert (await his.until(lambda: his.all("reaction")))[0]["seat"] == 0


async def test_no_frame_holds_a_secret(tg, pages, play, start_bot):
    start_bot.seeds = iter([987654321])
    group, people = await play.game(4)
    opened = await everyone(pages, play, people)
    spectator = await pages.open(tg.add_person("Zed"), code_in(group))
    seed = (await play.stored(group)).match.game.seed
    while (lobby := await play.stored(group)).match:
        for page, hand in zip(opened, lobby.match.game.hands, strict=True):
            assert sorted(card["card"] for card in page.state["hand"]) == sorted(hand)
        await next_move(opened)
    await spectator.ask("replay", game=spectator.state["game"])
    assert not any(frame["hand"] or frame["seat"] for frame in spectator.all("state"))
    everything = " ".join(text for page in (*opened, spectator) for text in page.texts)
    assert lobby.id not in everything
    assert '"deck"' not in everything
    numbers = set(map(int, re.findall(r"\d+", everything)))
    assert not numbers & {seed, -group.id, *(person.id for person in people)}


async def test_a_watch_link_shows_its_own_game_and_gives_no_say(tg, pages, play):
    group, people = await play.game()
    zed, code = await play.bystander(group, "Zed"), code_in(group)
    page = await pages.open(zed, code)
    assert (page.state["hand"], page.deeds, page.state["reactions"]) == ([], {}, [])
    assert (await page.ask("replay", game=code))["steps"] == []
    for action in ("join", "pause", "end", "rematch"):
        assert not (await page.do(action))["done"]
    opened = await everyone(pages, play, people)
    moves = await play_out(opened)
    steps = (await page.ask("replay", game=code))["steps"]
    assert len(steps) == moves + 1
    assert steps[-1]["happenings"][-1]["kind"] == "won"
    assert not any(seat["items"] for seat in steps[0]["board"]["seats"])
    await play.settle()
    assert code_in(group) == code + "r"

    await opened[0].do("rematch")
    await opened[0].do("start")
    await page.until(lambda: page.state["game"] != code)  # an open page follows
    late = await pages.open(zed, code)
    assert (late.state["game"], bool(late.state["result"])) == (code, True)
    assert (await pages.open(people[0], code)).state["game"] == page.state["game"]
    for guess in (code[:8] + "a" * 8, "b" * 16, "", (await play.stored(group)).id):
        assert (await pages.open(zed, guess)).state["board"] is None


async def test_the_ending_has_ratings_and_the_rematch_needs_no_chat(tg, pages, play):
    group, people = await play.game()
    opened = await everyone(pages, play, people)
    await play_out(opened)
    result = opened[0].state["result"]
    assert [row["gain"] > 0 for row in result["score"]] == [True, False, False]
    assert result["score"][0]["seat"] == result["winner"]
    tg.counts.clear()
    await opened[1].do("rematch")
    await opened[2].until(lambda: opened[2].state["gathering"])
    assert opened[2].deeds == {
        "ready": "main",
        "start": "main",
        "add_computer": "main",
        "leave": "menu",
    }
    await settle(play, *opened)  # a deal that races their confirmations is tried, and asks, twice
    await opened[2].do("start")
    await opened[0].until(lambda: opened[0].state["hand"])
    assert (await play.stored(group)).games == 2
    await settle(play, *opened)
    assert await tg.until(lambda: tg.counts["getChatMember"]) <= 3


async def test_pause_and_the_vote_to_end(pages, play):
    group, people = await play.game()
    host = await play.host(group)
    first, second = await everyone(pages, play, [one for one in people if one is not host])
    await first.do("pause")
    await second.until(lambda: second.state["board"]["is_paused"])
    assert (second.deeds["resume"], second.state["clock"], second.moves) == ("main", None, [])
    await second.do("resume")
    assert (await first.do("end"))["words"] == "Your vote is counted."
    await settle(play, first, second)
    assert second.state["question"] == "End this game with no winner? 1/2"
    assert ("end" in first.deeds, second.deeds["end"]) == (False, "question")
    await second.do("end")
    await first.until(lambda: first.state["result"])
    assert first.state["result"]["winner"] is None


async def test_an_admin_who_plays_ends_the_game_at_once(tg, pages, play):
    group, people = await play.game()
    host = await play.host(group)
    admin = next(one for one in people if one is not host)
    tg.promote(admin, group)
    await (await pages.open(admin)).do("end")
    assert (await play.stored(group)).match is None


async def test_the_helicopter_is_called_from_the_page(pages, play):
    group, people = await play.game()
    await play.arrange(group, turns_taken=33)
    ann, bob, _ = await everyone(pages, play, people)
    assert (ann.deeds["helicopter"], bob.deeds["helicopter"]) == ("question", "menu")
    await ann.do("helicopter")
    await bob.until(lambda: bob.state["question"])
    await bob.do("helicopter")
    await ann.until(lambda: ann.state["board"]["helicopter"])


async def test_someone_on_autopilot_comes_back(pages, play):
    _, people = await play.game()
    await play.doze_off(people[1], people)
    page = await pages.open(people[1])
    assert (page.state["board"]["seats"][1]["autopilot"], page.deeds["come_back"]) == ("💤", "main")
    assert (await page.do("come_back"))["words"] == "Welcome back!"
    await settle(play, page)
    assert not having(people[1].chat, "🙋")


@pytest.mark.parametrize("how", ["❌", "🚫", "banned"])
async def test_someone_removed_loses_sight_of_their_hand(tg, pages, play, how):
    group, people = await play.game()
    host = await play.host(group)
    victim = next(one for one in people if one is not host)
    page, code = await pages.open(victim), code_in(group)
    if how == "banned":
        tg.leave(victim, group)
    else:
        await play.remove(host, group, victim.first_name, how)
    await page.until(lambda: not page.state["hand"])
    assert (page.state["seat"], page.state["reactions"]) == (None, [])
    joined = await page.do("join", game=code)  # for the next game
    assert joined["done"] is (how == "❌")
    await settle(play, page)
    assert not page.state["hand"]


async def test_someone_in_two_games_switches_between_them(pages, play):
    group, (ann, bob, _) = await play.game()
    await play.say(bob, bob.chat, "/play")
    await play.tap(bob, bob.chat, "🤖")
    await play.tap(bob, bob.chat, "▶️")
    page = await pages.open(bob)
    alone, family = page.all("games")[0]["games"]
    assert (alone["is_my_turn"], family["title"], page.state["game"]) == (
        True,
        "Family",
        alone["game"],
    )
    other = await pages.open(ann)
    await page.send("open", game=family["game"])
    await page.until(lambda: page.state["game"] == code_in(group))
    await other.until(lambda: other.state["board"]["seats"][1]["in_app"])


async def test_reactions_are_rationed_and_for_players_only(tg, pages, play):
    group, (ann, _, _) = await play.game()
    mine, spectator = await pages.open(ann), await pages.open(tg.add_person("Zed"), code_in(group))
    await spectator.send("react", emoji="😱")
    for _ in range(10):
        await mine.send("react", emoji="😂")
    await settle(play, mine, spectator)
    assert {frame["emoji"] for frame in spectator.all("reaction")} == {"😂"}
    assert 3 <= len(spectator.all("reaction")) <= 5


async def test_each_page_speaks_its_readers_language(tg, pages, play):
    group, (ann, _, _) = await play.game()
    page = await pages.open(ann)
    spectator = await pages.open(tg.add_person("Zed", language="de"), code_in(group))
    await play.say(ann, ann.chat, "/language")
    await play.tap(ann, ann.chat, "", "Русский")
    await page.until(lambda: page.state["language"] == "ru")
    assert (page.state["status"], spectator.state["language"]) == ("Ваш ход", "de")
    assert "Тараканов" in str(await page.ask("rules"))


async def test_a_game_from_before_the_app_was_turned_on_opens(pages, start_bot):
    play = await start_bot(mini_app_url=None)
    _, (ann, _, _) = await play.game()
    await start_bot.stop()
    play = await start_bot()
    await play.say(ann, ann.chat, "/hand")
    await play.store.command("DEL", *await play.store.command("KEYS", "*:code:*"))
    assert (await pages.open(ann, code_in(ann.chat))).moves


async def test_someone_forgotten_with_a_page_open_leaves_no_trace(pages, play):
    group, people = await play.game()
    opened = await everyone(pages, play, people)
    gone = people[1]
    opened[1].attentive = False
    await next_move(opened)
    await play.say(gone, gone.chat, "/forgetme")
    await play.tap(gone, gone.chat, "🗑")
    await opened[1].send("beat")
    await settle(play, *opened)
    lobby = await play.stored(group)
    kept = await play.store.command("GET", f"{play.store.prefix}attendance:{lobby.id}")
    assert str(people[0].id) in kept
    assert str(gone.id) not in kept
    assert (opened[1].state["hand"], gone.first_name in opened[0].texts[-1]) == ([], False)
