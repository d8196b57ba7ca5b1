"""Whatever people do, in whatever order, a lobby stays whole and never gets stuck."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from core import HouseRules, legal_moves
from core.lobby import (
    Lobby,
    Moment,
    Place,
    Player,
    Presence,
    Refused,
    Settings,
    deadlines,
    hosting,
    match_view,
    playing,
    presence,
    seating,
)
from tg_bot.chat.announce.scene_changes import announce
from tg_bot.store.records import LOBBY

COMPUTER_DELAY = 2


def act(lobby, luck, now):
    who = luck.randint(1, 9)
    player = Player(who, f"P{who}")
    turn = lobby.match.game.turns_taken if lobby.match else 0
    rules = HouseRules(*(luck.random() < 0.2 for _ in range(3)))
    settings = Settings(luck.choice([30, None]), luck.choice([rules, lobby.settings.rules]))

    def move():
        match = lobby.running
        card = luck.choice(legal_moves(match.game))
        return playing.play(lobby, match.on_turn.player.id, turn, card, now)

    actions = {
        move: 60,
        lambda: seating.join(lobby, player, now): 8,
        lambda: playing.start(lobby, who, luck.getrandbits(64), now): 8,
        lambda: presence.come_back(lobby, who, now): 4,
        lambda: playing.resume(lobby, who, now): 4,
        lambda: playing.vote_for_helicopter(lobby, who, now): 4,
        lambda: seating.open_up(lobby, luck.choice([player, None]), now): 1,
        lambda: seating.expect(lobby, player, now): 1,
        lambda: seating.add_computer(lobby, who, now): 2,
        lambda: seating.leave(lobby, who, now): 1,
        lambda: seating.lose_touch(lobby, who, now): 1,
        lambda: seating.regain_touch(lobby, who, now): 2,
        lambda: seating.forget(lobby, who, now): 0.3,
        lambda: hosting.remove(lobby, luck.randint(-3, 9), now): 0.5,
        lambda: hosting.configure(lobby, settings, now): 1,
        lambda: playing.pause(lobby, who, now): 0.5,
        lambda: playing.vote_to_end(lobby, who, now): 0.3,
        lambda: presence.skip_late_player(lobby, who, turn, now): 1,
    }
    return luck.choices(list(actions), list(actions.values()))[0]()


def fire_timer(lobby, luck, now):
    lobby = deadlines.note_waiting(deadlines.catch_up(lobby, now), now)
    if not deadlines.turn_is_due(lobby, now, COMPUTER_DELAY):
        return lobby
    hurried = lobby.running.on_turn.is_attended and deadlines.hurry(lobby)
    return hurried or playing.play_for_them(lobby, luck.choice(legal_moves(lobby.match.game)), now)


def check(lobby):
    ids = [player.id for player in lobby.players]
    assert len(set(ids)) == len(ids) <= lobby.settings.rules.max_players
    assert lobby.host or not lobby.people
    assert LOBBY.read("", LOBBY.write(lobby)) == lobby
    if match := lobby.match:
        assert not lobby.is_open and deadlines.due_at(lobby, COMPUTER_DELAY) is not None
        assert match.pause or any(seat.is_attended for seat in match.seats)
        assert any(s.player.is_person and s.presence is not Presence.LEFT for s in match.seats)
        spectator = match_view(lobby)
        assert spectator.lobby.match is spectator.chosen is None and not spectator.game.hand


@pytest.mark.parametrize("seed", range(12))
def test_a_lobby_stays_whole_and_every_change_can_be_announced(seed):
    luck, now = random.Random(seed), Moment(0, 0)
    lobby = Lobby("A" * 12, Place(-1) if seed % 2 else None, Settings(), now)
    for _ in range(600):
        before, due = lobby, deadlines.due_at(lobby, COMPUTER_DELAY)
        if due is not None and luck.random() < (0.15 if lobby.match else 0.01):
            now = Moment(*[max(due, now.clock)] * 2)
            lobby = fire_timer(lobby, luck, now)
            assert lobby != before, "a timer that changes nothing would fire for ever"
        else:
            with suppress(Refused):
                lobby = act(lobby, luck, now)
        for post in announce(before, lobby, "bot", None):
            assert post.chat > 0 or (lobby.place and post.chat == lobby.place.chat)
        if lobby.match and lobby.match.ending:
            lobby = seating.clear_table(lobby, now)
        check(lobby)
    assert lobby.games


def test_the_bots_downtime_counts_towards_an_idle_lobby():
    lobby = seating.join(Lobby("id", None, Settings(), Moment(0, 0)), Player(1), Moment(0, 0))
    next_evening = Moment(clock=60, wall=24 * 3600)
    assert not deadlines.catch_up(lobby, next_evening).players

    slow = replace(lobby, settings=Settings(turn_seconds=24 * 3600))
    assert deadlines.catch_up(slow, next_evening).players
    assert not deadlines.catch_up(slow, Moment(60, 7 * 24 * 3600)).players
