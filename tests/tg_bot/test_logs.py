import json
import logging

import pytest

from tests.chaos.checks.secrecy import A_CARD
from tests.support.driver import Driver
from tests.support.servers import BotProcess
from tests.support.terminal import log_of
from tg_bot.logs import set_up_logs
from tg_bot.playground.stand_in import DEFAULT_TOKEN

SECRET = DEFAULT_TOKEN.partition(":")[2]


@pytest.fixture
def log(monkeypatch):
    """Setting up the logs here leaves those of other tests as they were."""
    ours = logging.getLogger("tg_bot")
    monkeypatch.setattr(logging.root, "handlers", [])
    yield ours
    ours.setLevel(logging.NOTSET)
    logging.captureWarnings(False)


@pytest.mark.parametrize("style", ["text", "json"])
def test_an_event_is_one_line_with_no_token_and_no_words_of_an_error(log, capsys, style):
    set_up_logs(style, "info", DEFAULT_TOKEN)
    fields = {"url": f"/bot{DEFAULT_TOKEN.replace(':', '%3A')}/", "title": "one\ntwo"}
    log.error("%s\nfailed", DEFAULT_TOKEN, extra=fields, exc_info=ValueError("holds an apple"))
    [line] = capsys.readouterr().err.splitlines()
    assert SECRET not in line and "apple" not in line
    assert "ValueError" in line
    assert style == "text" or json.loads(line)["title"] == "one\ntwo"


class Quoting(IndexError):
    pass


@pytest.mark.parametrize(
    "error, is_told",
    [
        *((kind("an apple"), True) for kind in (IndexError, AttributeError, PermissionError)),
        *((kind("an apple"), False) for kind in (KeyError, TypeError, AssertionError, Quoting)),
    ],
)
def test_only_an_error_that_cannot_quote_a_hand_has_its_words_told(log, capsys, error, is_told):
    set_up_logs("json", "info", DEFAULT_TOKEN)
    log.error("failed", exc_info=error)
    assert ("an apple" in capsys.readouterr().err) == is_told


@pytest.mark.slow
async def test_even_the_debug_log_of_a_game_has_no_card_and_no_token(tmp_path, tg, settings, store):
    async with BotProcess(tmp_path, **settings, log_level="debug") as bot:
        play = Driver(tg, store)
        _, people = await play.game()
        moves = await play.play_out(people)
    assert len(log_of(bot)) > moves
    assert SECRET not in bot.output
    assert not A_CARD.search(bot.output)
    dealt, ended = (line for line in log_of(bot) if line["message"].startswith("game"))
    assert (dealt["message"], dealt["kind"], dealt["people"]) == ("game dealt", "group", 3)
    assert (ended["game"], ended["ending"]) == (dealt["game"], "won")
    assert not any(one.first_name in bot.output or str(one.id) in bot.output for one in people)
