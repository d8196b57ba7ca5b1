"""Among equal items the helicopter takes the fewest zombies, and every screen says so."""

import random

import pytest

from core import HouseRules, Victory, legal_moves, new_game, play
from core.lobby import Ending, Lobby, Match, Moment, Player, Seat, Settings, match_view
from core.lobby.state import Turn
from core.results.story import story_of
from tests.support.driver import having
from tests.support.pages import settle
from tg_bot.content import Links
from tg_bot.locales import language
from tg_bot.screens.board import board
from tg_bot.screens.ending import Aftermath, ending, game_log
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.page import sheets
from tg_bot.screens.page.player_view import PlayerView
from tg_bot.screens.page.state import shared_part, state
from tg_bot.screens.pictures.winner import how_won
from tg_bot.screens.rules import full_rules

ENGLISH = language("en")
RULE = "On a tie, fewer zombies win."


def flight(is_tied):
    """The last two states of a game that the helicopter ends."""
    for seed in range(1000):
        luck, games = random.Random(seed), [new_game(7, seed, HouseRules(helicopter=True))]
        while not games[-1].outcome:
            games.append(play(games[-1], luck.choice(legal_moves(games[-1])))[0])
        best, second, *_ = sorted(
            (len(table.items) if table else 0 for table in games[-1].tables), reverse=True
        )
        if games[-1].outcome.victory is Victory.HELICOPTER and (best == second) == is_tied:
            return games[-2:]
    raise AssertionError("no game ended so")


def seen(game):
    seats = tuple(Seat(Player(n, f"Guest{n}")) for n in range(1, 8))
    match = Match(game, seats, Turn(0), ending=game.outcome and Ending.WON)
    return match_view(Lobby("a" * 12, None, Settings(), Moment(0, 0), match=match))


@pytest.mark.parametrize("is_tied", [True, False])
def test_every_ending_says_when_zombies_decided_it(is_tied):
    _, game = flight(is_tied)
    match, story = seen(game), story_of(game)
    seen_on_page = PlayerView(
        "", match.lobby, match, Aftermath(story, (), ()), None, frozenset(), 0, "", Links("bot")
    )
    endings = [
        *(
            ending(match, Aftermath(story), ENGLISH, True, picture).screen.html
            for picture in (0, 1)
        ),
        how_won(match.game, ENGLISH),
        game_log(match, story, ENGLISH).attachment.render().decode(),
        " ".join(
            state(seen_on_page, shared_part(seen_on_page, ENGLISH), (), ENGLISH)["result"][
                "remarks"
            ]
        ),
    ]
    assert ["fewer zombies" in words for words in endings] == [is_tied] * len(endings)


@pytest.mark.parametrize("is_on", [True, False])
def test_the_rules_say_so_whether_it_comes_or_is_called(is_on):
    rules = HouseRules(helicopter=is_on)
    page = sheets.rules(rules, ENGLISH)
    assert full_rules(rules, ENGLISH).html.count(RULE) == 1
    assert RULE in " ".join(page["details"] + page["house_rules"])
    assert RULE in house_rules(rules, ENGLISH)[0].meaning


def test_the_board_says_so_while_it_circles():
    circling, _ = flight(is_tied=True)
    assert RULE in board(seen(circling), Links("bot"), ENGLISH, True, False).screen.html


SUGGESTION = "The helicopter in ⚙️ keeps it short."


async def test_a_lobby_of_five_suggests_it_until_it_is_on(pages, play):
    group, people = await play.lobby(4)
    lobby, page = having(group, "✋"), await pages.open(people[0])

    async def suggested():
        await settle(play, page)
        return SUGGESTION in lobby.text, SUGGESTION in (page.state["advice"] or "")

    assert await suggested() == (False, False)
    await play.tap(people[0], group, "🤖")
    assert await suggested() == (True, True)
    assert not (await play.stored(group)).settings.rules.helicopter

    await play.say(people[0], group, "/settings")
    await play.tap(people[0], group, "🚁")
    assert await suggested() == (False, False)
