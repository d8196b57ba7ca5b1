"""No state, name or language takes a screen over one of Telegram's limits."""

import random
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Card, legal_moves, new_game, view
from core.cards import DECK
from core.events import HandShown
from core.lobby import (
    Lobby,
    Moment,
    Place,
    Player,
    Settings,
    lobby_view,
    match_view,
    playing,
    seating,
    sides,
)
from core.results.statistics import Achievement
from core.results.story import story_of
from tests.core import lobbies
from tests.support.parser import parsed
from tg_bot import locales
from tg_bot.content import Links
from tg_bot.screens.board import board
from tg_bot.screens.bracket import bracket
from tg_bot.screens.ending import Aftermath, ending
from tg_bot.screens.game_menu import discards
from tg_bot.screens.hand import hand_lines
from tg_bot.screens.lobby import lobby_screen
from tg_bot.screens.lobby_buttons import Reader
from tg_bot.screens.names import MAX_NAME, tidy
from tg_bot.screens.settings import players_screen
from tg_bot.screens.turn import Look, turn, turn_message

NOW = Moment(0, 0)


def length(screen):
    return len(parsed(screen.html).text)


@pytest.mark.parametrize("code", locales.codes())
def test_seven_long_namesakes_fit_every_screen_of_a_game(code):
    t, luck = locales.language(code), random.Random(code)
    lobby = Lobby("A" * 12, Place(-1, title="<" * 40), Settings(), NOW)
    for id in range(1, 8):
        lobby = seating.join(lobby, Player(id, tidy("&" * 128), "u" * 31 + str(id)), NOW)
    lobby = playing.deal(lobby, luck.getrandbits(32), NOW)

    while not lobby.match.ending:
        game = lobby.match.game
        assert length(turn(match_view(lobby, game.turn), t)) <= 4096
        assert len("\n".join(hand_lines(match_view(lobby, game.turn).game, t))) <= 200
        assert (
            length(board(match_view(lobby), Links("bot"), t, False, as_picture=True).screen) <= 1024
        )
        person, move = lobby.match.on_turn.player.id, luck.choice(legal_moves(game))
        lobby = playing.play(lobby, person, game.turns_taken, move, NOW).lobby

    everything = [(seat, feat) for seat in range(7) for feat in Achievement]
    end = ending(
        match_view(lobby), Aftermath(story_of(lobby.match.game), everything), t, True, True
    )
    assert end.attachment is None and length(end.screen) <= 4096, "too long for a caption"
    assert ending(
        match_view(lobby), Aftermath(story_of(lobby.match.game)), t, True, True
    ).attachment


@pytest.mark.parametrize("code", locales.codes())
def test_a_full_line_of_long_namesakes_fits_the_lobby_the_settings_and_the_bracket(code):
    t, lobby = locales.language(code), Lobby("A" * 12, Place(-1), Settings(), NOW)
    people = [Player(id, tidy("👩" * 128), "u" * 31 + str(id)) for id in range(1, 80)]
    for person in people[:49]:
        lobby = seating.join(lobby, person, NOW)
    seen = lobby_view(replace(lobby, barred=tuple(people[49:])))
    assert length(lobby_screen(seen, Links("bot"), Reader(), t)) <= 4096
    pages = [players_screen(seen, None, page, t).keyboard for page in range(14)]
    assert max(sum(map(len, rows)) for rows in pages) == 8
    assert len({row for rows in pages for row in rows[:-1]}) == len(people)
    cup = sides.deal_everyone(lobby, 0, 1, NOW, as_cup=True).lobby.cup
    assert length(bracket(replace(cup, finalists=tuple(people[:7])), t)) <= 4096


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(), max_size=128))
def test_a_tidy_name_is_one_short_line_that_cannot_turn_the_text_around_it(name):
    tidied = tidy(name)
    assert len(tidied) <= MAX_NAME and len(tidied.splitlines()) <= 1
    assert tidied.encode().decode() == tidied.strip()
    turning = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    assert not turning & set(map(unicodedata.bidirectional, tidied))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("👩‍👩‍👧 Mum", "👩‍👩‍👧 Mum"),
        ("Ann\nBob", "Ann Bob"),
        ("\u200f\u3164\u0301", ""),
        ("Z" + "\u0301" * 60, "Z" + "\u0301" * 3),
        ("x" * 128, "x" * 23 + "…"),
    ],
)
def test_names_are_tidied(name, shown):
    assert tidy(name) == shown


@pytest.mark.parametrize("code", locales.codes())
def test_a_turns_caption_drops_its_oldest_news_to_fit(code):
    people = [Player(id, "👩" * MAX_NAME, "u" * 31 + str(id), novice=True) for id in range(1, 8)]
    lobby, t = lobbies.playing(*people), locales.language(code)
    shown = tuple(HandShown(seat, (Card.EXTINGUISHER,) * 5) for seat in range(1, 7))
    seen = match_view(lobby, 0)
    seen = seen._replace(game=replace(seen.game, recent=shown))

    caption = turn_message(seen, t, Look(as_picture=True)).screen
    assert length(caption) <= 1024 < length(turn(seen, t))
    assert 1 < caption.html.count("🔄") < len(shown)


@pytest.mark.parametrize("code", locales.codes())
def test_the_fullest_discard_pile_fits_the_answer_to_a_tap(code):
    game = replace(view(new_game(3, seed=1)), discard=DECK)
    assert len(discards(game, locales.language(code)).encode("utf-16-le")) // 2 <= 200
