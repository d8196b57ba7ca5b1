"""Whatever people do, in whatever order, a lobby stays whole and never gets stuck."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from core import HouseRules, legal_moves
from core.lobby import (
    Actor,
    Change,
    Lobby,
    Membership,
    Moment,
    Place,
    Player,
    Presence,
    Refused,
    Settings,
    act,
    deadlines,
    intents,
    match_view,
    offers_stand,
    playing,
    seating,
)
from tg_bot.actions import table
from tg_bot.actions.offers import offered
from tg_bot.chat.announce.scene_changes import messages_for
from tg_bot.chat.announce.windows import Scene
from tg_bot.content import Links
from tg_bot.store.records import LOBBY

COMPUTER_DELAY = 2


def do_something(lobby, luck, now):
    who = luck.randint(1, 9)
    actor = Actor(Player(who, f"P{who}"), luck.choice([Membership.MEMBER] * 5 + [Membership.ADMIN]))
    match, seed = lobby.match, luck.getrandbits(64)
    turn = match.turn_number if match else 0
    rules = HouseRules(*(luck.random() < 0.2 for _ in range(3)))
    settings = Settings(luck.choice([30, None]), luck.choice([rules, lobby.settings.rules]))
    if match and luck.random() < 0.6:
        move = luck.choice(legal_moves(match.game))
        tap = intents.Choose(turn, move.card) if luck.random() < 0.2 else intents.Play(turn, move)
        return act(lobby, Actor(match.on_turn.player), tap, now)
    if luck.random() < 0.08:  # what happens to people, with no intent of theirs
        fates = seating.lose_touch, seating.regain_touch, seating.forget
        return Change(luck.choices(fates, (1, 2, 0.3))[0](lobby, who, now))
    weights = {
        intents.Join(): 8,
        intents.Start(seed, anyway=True): 8,
        intents.ComeBack(): 4,
        intents.Resume(): 4,
        intents.VoteForHelicopter(): 4,
        intents.Open(): 1,
        intents.Rematch(seed, wants_a_seat=luck.random() < 0.5): 1,
        intents.BeginJoining(): 1,
        intents.AddComputer(): 2,
        intents.Leave(): 1,
        intents.Remove(luck.randint(-3, 9)): 1,
        intents.Configure(settings): 2,
        intents.PauseGame(): 0.5,
        intents.EndOrVote(): 0.3,
        intents.SkipLatePlayer(turn): 1,
    }
    return act(lobby, actor, luck.choices(list(weights), list(weights.values()))[0], now)


def fire_timer(lobby, luck, now):
    lobby = deadlines.note_waiting(deadlines.catch_up(lobby, now), now)
    if not deadlines.turn_is_due(lobby, now, COMPUTER_DELAY):
        return Change(lobby)
    if hurried := lobby.running.on_turn.is_attended and deadlines.hurry(lobby):
        return Change(hurried)
    return playing.play_for_them(lobby, luck.choice(legal_moves(lobby.match.game)), now)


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
        for seat, hand in enumerate(match.game.hands):
            own = match_view(lobby, seat)
            assert own.game.hand == hand
            assert own.chosen is (match.turn.chosen if seat == match.game.turn else None)
            assert own.end_poll.has_mine == (seat in match.end_votes)
            if own.helicopter_poll:
                assert own.helicopter_poll.has_mine == (seat in match.helicopter_votes)


def offers(lobby, now):
    """What each person's page would have, besides moves."""
    claim = table.Claim(lobby, lobby.running.game.turns_taken)
    rows = [row for row in table.ACTIONS if row.on_page]
    actors = (
        Actor(Player(who, f"P{who}"), membership)
        for who in range(1, 10)
        for membership in (Membership.UNKNOWN, Membership.ADMIN)
    )
    return [offered(rows, claim, lobby, actor, now) for actor in actors]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_lobby_stays_whole_and_every_change_can_be_announced(seed):
    luck, now = random.Random(seed), Moment(0, 0)
    lobby = Lobby("A" * 12, Place(-1) if seed % 2 else None, Settings(), now)
    for _ in range(600):
        before, then, events, due = lobby, now, (), deadlines.due_at(lobby, COMPUTER_DELAY)
        if due is not None and luck.random() < (0.15 if lobby.match else 0.01):
            now = Moment(*[max(due, now.clock)] * 2)
            lobby, events = fire_timer(lobby, luck, now)
            assert lobby != before, "a timer that changes nothing would fire for ever"
        else:
            with suppress(Refused):
                lobby, events = do_something(lobby, luck, now)
        for sent in messages_for(
            Scene(before), Scene(before).changed_to(lobby), events, Links("bot")
        ):
            assert sent.chat > 0 or (lobby.place and sent.chat == lobby.place.chat)
        if offers_stand(before, lobby):
            assert offers(before, then) == offers(lobby, now)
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
