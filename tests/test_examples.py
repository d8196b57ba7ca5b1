"""The Python that the docs show keeps working: their examples, and the names in their text."""

import re

import pytest

import core
from core.challenges.terms import Daily
from core.lobby import Actor, Membership, Refused, Why, intents, lobby_view, match_view
from tests.support.driver import Driver, having
from tests.support.pictures import ENGLISH, FAMILY, opened
from tests.support.servers import ROOT
from tg_bot.app import running
from tg_bot.screens import pictures
from tg_bot.service import door, founding
from tg_bot.service.context import Context
from tg_bot.settings import Settings
from tg_bot.store.records import GROUP, PERSON
from tg_bot.worker.attempts import attempt

EXAMPLES = [
    example
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))
    for example in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


def run(words):
    """Run the example that has these words, and return the names that it has set."""
    (example,) = [example for example in EXAMPLES if words in example]
    exec(example, names := {})
    return names


@pytest.fixture
def finished():
    return run("game = new_game(")["game"]


def test_the_rules_example_plays_a_whole_game(capsys):
    run("game = new_game(")
    assert re.fullmatch(r"Seat \d wins: \w+", capsys.readouterr().out.splitlines()[-1])


def test_its_game_can_be_replayed_but_not_played_on(finished):
    (first, _), *_, (final, _) = core.replay(finished)
    assert isinstance(final, core.Game) and final == finished
    with pytest.raises(core.IllegalMove):
        core.play(finished, core.legal_moves(first)[0])


def test_its_game_can_be_drawn(finished):
    (first, _), *_ = core.replay(finished)
    own, end, names = core.view(first, first.turn), core.view(finished), FAMILY[:3]
    drawn = [
        pictures.draw_turn(own, names, ENGLISH),
        pictures.draw_hand(own, ENGLISH),
        pictures.draw_board(core.view(first), names, ENGLISH, paused=True),
        pictures.draw_winner(end, names, ENGLISH),
        pictures.draw_champion(end, names, ENGLISH),
        pictures.draw_how_to_play(ENGLISH, goal=4),
    ]
    assert [opened(picture).width for picture in drawn] == [840, *[1080] * 5]


def test_the_lobby_example_deals_a_game_and_refuses_a_guest(capsys):
    run('Lobby("kitchen"')
    assert capsys.readouterr().out == "3 play\nNOT_HOST\n"


@pytest.fixture
async def app(settings):
    async with running(Settings(**settings)) as app:
        yield app


@pytest.fixture
def play(tg, app):
    return Driver(tg, app.store)


async def in_context(app, job):
    result, _ = await attempt(app.store, None, lambda work: job(Context(work, app.setup)))
    return result


async def test_the_second_front_end_pauses_a_game_and_the_chats_follow(play, app):
    perform = run("async def perform(")["perform"]
    group, people = await play.game()
    lobby, dan = await play.stored(group), await play.bystander(group)
    assert await perform(app, dan.id, lobby.id, intents.VoteToEnd()) is Why.NOT_PLAYING
    assert match_view(await perform(app, people[1].id, lobby.id, intents.PauseGame()))
    await play.settle()
    assert "pauses the game" in having(group, "👀").text


async def test_a_front_end_asks_who_is_an_admin_and_looks_and_checks(play, app):
    group, (ann, bob, _) = await play.lobby()
    await play.tap(ann, group, "▶️")
    lobby = await play.stored(group)

    async def job(context):
        admin, guest = [
            Actor(
                (await context.work.get(PERSON, person.id)).player,
                await app.setup.membership(group.id, person.id),
            )
            for person in (ann, bob)
        ]
        assert (admin.membership, guest.membership) == (Membership.ADMIN, Membership.MEMBER)
        assert match_view(await door.look(context, lobby.id, guest)) == match_view(lobby)
        assert await door.check(context, lobby.id, admin, intents.End()) == lobby
        with pytest.raises(Refused) as refused:
            await door.check(context, lobby.id, guest, intents.End())
        return refused.value.why

    assert await in_context(app, job) is Why.NOT_HOST
    assert await play.stored(group) == lobby


async def test_a_front_end_makes_each_kind_of_lobby(play, app):
    (ann,) = await play.people(1)
    group, today = await play.group([ann]), Daily(1, par=6, counts=True)
    await play.say(ann, group, "/newgame")

    async def job(context):
        work = context.work
        return [
            await founding.lobby_for_group(context, await work.get(GROUP, group.id), 7, "Us", None),
            await founding.lobby_for_solo(context, await work.get(PERSON, ann.id)),
            await founding.new_lobby_for_friends(context, await work.get(PERSON, ann.id)),
            await founding.lobby_for_challenge(context, await work.get(PERSON, ann.id), today),
        ]

    in_topic, solo, friends, daily = await in_context(app, job)
    assert (in_topic.place.topic, friends.place, daily.challenge) == (7, None, today)
    assert len(lobby_view(solo).players) == 2
