"""The table in docs/playing.md, for everyone who could try each action."""

from dataclasses import replace

import pytest

from core.lobby import (
    Actor,
    GroupSettings,
    Membership,
    Player,
    Presence,
    Refused,
    Settings,
    Why,
    hosting,
    intents,
    rights,
)
from core.lobby.presence import set_presence
from core.lobby.state import MINUTE
from tests.core.lobbies import (
    ADMIN,
    ANN,
    BOB,
    CAT,
    DAN,
    EVE,
    FAY,
    NOW,
    do,
    gathered,
    later,
    playing,
)
from tests.core.nights import Night, guests

STRANGERS = {
    "bystander": Actor(Player(7), Membership.MEMBER),
    "outsider": Actor(Player(8), Membership.OUTSIDER),
    "admin": ADMIN,
    "anonymous-admin": Actor(None, Membership.ADMIN),
    "channel": Actor(None),
}
BETWEEN_GAMES = {"host": Actor(ANN), "seated": Actor(BOB), "barred": Actor(FAY), **STRANGERS}
IN_A_GAME = {
    "host": Actor(ANN),
    "player": Actor(BOB),
    "away": Actor(CAT),
    "removed": Actor(DAN),
    "waiting": Actor(EVE),
    "barred": Actor(FAY),
    **STRANGERS,
}
MANAGING = [
    intents.Manage(),
    intents.Configure(Settings()),
    intents.Remove(BOB.id),
    intents.Remove(BOB.id, for_good=True),
    intents.LetBack(FAY.id),
    intents.SetLevel(-1, None),
    intents.End(),
]
ADMINS = "admin anonymous-admin"


def a_lobby():
    return do(gathered(ANN, BOB, CAT, FAY), ANN, intents.Remove(FAY.id, for_good=True))


def a_game():
    lobby = set_presence(playing(ANN, BOB, CAT, DAN, FAY), CAT.id, Presence.AWAY, NOW)
    lobby = do(lobby, ANN, intents.Remove(FAY.id, for_good=True))
    lobby = do(do(lobby, ANN, intents.Remove(DAN.id)), DAN, intents.Join())
    return do(lobby, EVE, intents.Join())


def who_may(lobby, actors, intent, now=NOW):
    return " ".join(name for name, one in actors.items() if rights.allows(lobby, one, intent, now))


@pytest.mark.parametrize(
    "intent, allowed",
    [
        (intents.Start(seed=1), f"host seated {ADMINS}"),
        (intents.AddComputer(), f"host seated {ADMINS}"),
        (intents.Join(), f"host seated bystander {ADMINS} channel"),
        (intents.SayReady(), "host seated"),
        (intents.AskForTime(), f"host seated {ADMINS}"),
        (intents.SetGroupSettings(GroupSettings()), ADMINS),
        *((intent, f"host {ADMINS}") for intent in MANAGING),
    ],
    ids=str,
)
def test_between_games(intent, allowed):
    assert who_may(a_lobby(), BETWEEN_GAMES, intent) == allowed


@pytest.mark.parametrize(
    "intent, allowed",
    [
        (intents.Start(seed=1), ""),
        (intents.StartAnother(0), f"removed waiting {ADMINS}"),
        (intents.DealEveryone(0, seed=1), f"removed waiting {ADMINS}"),
        (intents.SetGroupSettings(GroupSettings()), ADMINS),
        (intents.PauseGame(), f"host player away {ADMINS}"),
        (intents.Resume(), f"host player away {ADMINS}"),
        (intents.ComeBack(), "host player away"),
        (intents.VoteToEnd(), "host player"),
        (intents.VoteForHelicopter(), "host player"),
        (intents.SkipLatePlayer(0), "host player"),
        (intents.Choose(0, None), "host player"),
        (intents.PlayOn(), f"host player {ADMINS}"),
        *((intent, f"host {ADMINS}") for intent in MANAGING),
    ],
    ids=str,
)
def test_during_a_game_however_long(intent, allowed):
    assert who_may(a_game(), IN_A_GAME, intent, later(60 * MINUTE)) == allowed


@pytest.mark.parametrize(
    "intent, allowed, if_admins_start",
    [
        (intents.Start(seed=1), f"host seated {ADMINS}", ADMINS),
        (intents.DealEveryone(0, seed=1), f"host seated in-line {ADMINS}", ADMINS),
        (intents.DealEveryone(0, seed=1, as_cup=True), f"host seated in-line {ADMINS}", ADMINS),
        (intents.Configure(Settings(countdown=MINUTE)), f"host {ADMINS}", ADMINS),
        (intents.Configure(Settings(turn_seconds=30)), f"host {ADMINS}", f"host {ADMINS}"),
        (intents.AskForTime(), f"host seated in-line {ADMINS}", ADMINS),
        (intents.SayReady(), *["host seated in-line"] * 2),
    ],
    ids=str,
)
def test_with_a_line(intent, allowed, if_admins_start):
    lobby = gathered(ANN, BOB, *guests(5), CAT)
    actors = {"host": Actor(ANN), "seated": Actor(BOB), "in-line": Actor(CAT), **STRANGERS}
    assert who_may(lobby, actors, intent) == allowed
    strict = replace(lobby, group_settings=GroupSettings(admins_start=True))
    assert who_may(strict, actors, intent) == if_admins_start


@pytest.mark.parametrize(
    "intent, allowed",
    [
        (intents.End(), f"host {ADMINS}"),
        (intents.Manage(), f"host {ADMINS}"),
        (intents.Remove(BOB.id), f"host {ADMINS}"),
        (intents.Remove(BOB.id, for_good=True), ""),
        (intents.Configure(Settings(language="de")), ""),
        (intents.PauseGame(), f"host player {ADMINS}"),
        (intents.VoteToEnd(), "host player"),
        (intents.Join(), ""),
        (intents.Open(), ""),
        (intents.StartAnother(0), ""),
        (intents.SetGroupSettings(GroupSettings()), ""),
    ],
    ids=str,
)
def test_in_a_game_beside_the_lobby_whose_own_host_plays_in_another(intent, allowed):
    night = Night([ANN, *guests(7)])
    night.split()
    game = next(game for game in night.games if not game.member(ANN.id))
    player = next(one for one in game.people if one != game.crowned)
    actors = {"host": Actor(game.crowned), "player": Actor(player), "other-host": Actor(ANN)}
    assert who_may(game, actors | STRANGERS, intent) == allowed


def test_where_hosts_pause_any_player_may_still_end_a_long_pause():
    lobby = replace(a_game(), group_settings=GroupSettings(hosts_pause=True))
    assert who_may(lobby, IN_A_GAME, intents.PauseGame(), later(60 * MINUTE)) == f"host {ADMINS}"
    paused, resume = do(lobby, ANN, intents.PauseGame()), intents.Resume()
    assert who_may(paused, IN_A_GAME, resume, later(10 * MINUTE - 1)) == f"host {ADMINS}"
    assert who_may(paused, IN_A_GAME, resume, later(10 * MINUTE)) == f"host player away {ADMINS}"


def test_only_a_group_has_group_settings():
    assert not rights.allows(
        gathered(ANN, in_group=False), ADMIN, intents.SetGroupSettings(GroupSettings()), NOW
    )


@pytest.mark.parametrize("intent", MANAGING, ids=str)
def test_a_hosts_absence_gives_nobody_their_rights(intent):
    asleep = set_presence(a_game(), ANN.id, Presence.AWAY, NOW)
    assert who_may(asleep, IN_A_GAME, intent) == f"host {ADMINS}"
    assert who_may(a_lobby(), BETWEEN_GAMES, intent, later(10 * MINUTE)) == f"host {ADMINS}"


def test_a_host_who_leaves_a_game_passes_the_crown_to_someone_who_is_playing_it():
    lobby = do(a_game(), BOB, intents.Leave())
    assert do(lobby, ANN, intents.Leave()).crowned == CAT, "not to Dan or Eve, who only wait"


def test_nobody_keeps_themselves_out_and_the_list_has_an_end():
    with pytest.raises(Refused, match=Why.NOT_YOURSELF.name):
        do(a_lobby(), ANN, intents.Remove(ANN.id, for_good=True))
    lobby, pests = gathered(ANN), [Player(100 + n) for n in range(hosting.MAX_BARRED + 1)]
    with pytest.raises(Refused, match=Why.TOO_MANY_KEPT_OUT.name):
        for pest in pests:
            lobby = do(do(lobby, pest, intents.Join()), ANN, intents.Remove(pest.id, for_good=True))
    assert list(lobby.barred) == pests[:-1]
