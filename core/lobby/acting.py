"""The one way for a person to change a lobby: their right is checked, and then it is done."""

from dataclasses import replace

from core.lobby import (
    challenges,
    holdovers,
    hosting,
    intents,
    playing,
    presence,
    rights,
    seating,
    self_starting,
    sides,
    votes,
)
from core.lobby.changes import Change, Removed, TookCharge
from core.lobby.intents import Intent
from core.lobby.refusals import Refused, Why
from core.lobby.rights import Actor
from core.lobby.state import Ending, Lobby, Moment, Pause


def act(lobby: Lobby, actor: Actor, intent: Intent, now: Moment) -> Change:
    """Raises `Refused`."""
    rights.check(lobby, actor, intent, now)
    if actor.player:
        lobby = holdovers.hear_from(lobby, actor.id)
    lobby, events = _apply(lobby, actor, intent, now)
    if actor.player:
        lobby = hosting.note_activity(lobby, actor.id, now)
    return Change(lobby, events)


def _apply(lobby: Lobby, actor: Actor, intent: Intent, now: Moment) -> Change:
    match intent:
        case intents.Choose(turn_number, card):
            return Change(playing.choose(lobby, actor.id, turn_number, card))
        case intents.Play(turn_number, move):
            return playing.play(lobby, actor.id, turn_number, move, now)
        case intents.Look() | intents.LookAtHand():
            return Change(lobby)
        case intents.PauseGame():
            return Change(playing.pause(lobby, _pause_by(lobby, actor), now))
        case intents.Resume():
            return Change(playing.resume(lobby, _own_seat(lobby, actor), now))
        case intents.ComeBack():
            return Change(presence.come_back(lobby, actor.id, now))
        case intents.SkipLatePlayer(turn_number):
            return Change(presence.skip_late_player(lobby, actor.id, turn_number, now))
        case intents.SkipToResult():
            if lobby.running.pause:
                raise Refused(Why.PAUSED)
            return Change(lobby)
        case intents.VoteForHelicopter():
            return playing.vote_for_helicopter(lobby, actor.id, now)
        case intents.EndOrVote() if rights.is_in_charge(lobby, actor):
            return Change(playing.end(lobby, Ending.STOPPED))
        case intents.VoteToEnd() | intents.EndOrVote():
            return Change(playing.vote_to_end(lobby, actor.id, now))
        case intents.PlayOn():
            return Change(votes.call_off_end_vote(lobby))
        case intents.StartAnother(deals):
            return sides.start_another(lobby, deals, now)
        case intents.DealEveryone(deals, seed, as_cup, anyway):
            dealt = sides.deal_everyone(lobby, deals, seed, now, as_cup)
            if lobby.newcomers and not anyway:
                raise Refused(Why.STILL_JOINING)
            return dealt
        case intents.TakeCrown():
            return Change(seating.crown(lobby, actor.person, now), (TookCharge(actor.person),))
        case intents.Manage():
            return Change(lobby)
        case intents.Configure(settings):
            return Change(hosting.configure(lobby, settings, now))
        case intents.SetGroupSettings(group_settings):
            return Change(replace(lobby, group_settings=group_settings))
        case intents.SetLevel(computer, level):
            return Change(hosting.set_level(lobby, computer, level))
        case intents.Remove(id, for_good):
            if for_good and actor.player and actor.id == id:
                raise Refused(Why.NOT_YOURSELF)
            player = lobby.member(id)
            if player and player.is_person and actor.player and actor.id == lobby.host:
                lobby = hosting.note_removed(lobby, [id])
            lobby = hosting.keep_out(lobby, id, now) if for_good else hosting.remove(lobby, id, now)
            return Change(lobby, (Removed(player, for_good),) if player else ())
        case intents.LetBack(id):
            return Change(hosting.let_back(lobby, id))
        case intents.End():
            return Change(playing.end(lobby, Ending.STOPPED))
        case intents.TakeOn():
            return Change(challenges.deal(lobby, actor.person, intent, now))
    return Change(_gather(lobby, actor, intent, now))


def _gather(lobby: Lobby, actor: Actor, intent: intents.Gathering, now: Moment) -> Lobby:
    match intent:
        case intents.Open():
            lobby = seating.open_up(lobby, actor.player, now)
            return holdovers.clear(lobby, {actor.id}) if actor.player else lobby
        case intents.SayReady():
            return holdovers.clear(lobby, {actor.id})
        case intents.AskForTime():
            return self_starting.add_time(lobby, now)
        case intents.Join():
            return seating.join(lobby, actor.person, now)
        case intents.BeginJoining():
            return seating.expect(lobby, actor.person, now)
        case intents.Leave():
            return seating.leave(lobby, actor.id, now)
        case intents.AddComputer():
            return seating.add_computer(lobby, now)
        case intents.Rematch():
            return _rematch(lobby, actor, intent, now)
        case intents.StartWithTwo(seed, as_duel):
            if not lobby.is_a_pair:
                raise Refused(Why.OUT_OF_DATE)
            if as_duel:
                return _deal_a_duel(lobby, seed, now)
            return playing.deal(seating.add_computer(lobby, now), seed, now)
        case intents.Start(seed, anyway):
            if lobby.missing and actor.player and not lobby.player(actor.id):
                raise Refused(Why.TOO_FEW_WITHOUT_YOU)
            is_a_duel = lobby.is_a_pair and bool(lobby.inline_messages)  # those ask no question
            started = (_deal_a_duel if is_a_duel else playing.deal)(lobby, seed, now)
            has_a_seat_for_them = len(lobby.people) < lobby.settings.rules.max_players
            if lobby.newcomers and has_a_seat_for_them and not anyway:
                raise Refused(Why.STILL_JOINING)
            return started


def _deal_a_duel(lobby: Lobby, seed: int, now: Moment) -> Lobby:
    return playing.deal(lobby, seed, now, replace(lobby.settings.rules, duel=True))


def _rematch(lobby: Lobby, actor: Actor, intent: intents.Rematch, now: Moment) -> Lobby:
    if lobby.match and not intent.after_side_game:
        raise Refused(Why.GAME_RUNNING)
    rights.check_is_free(lobby, actor.id)
    has_a_place = lobby.queued(actor.id)
    if lobby.match and not (has_a_place or intent.wants_a_seat):
        raise Refused(Why.GAME_RUNNING)
    joins = intent.wants_a_seat and not has_a_place
    lobby = _gather(lobby, actor, intents.Join() if joins else intents.Open(), now)
    return playing.deal(lobby, intent.seed, now) if lobby.solo and not lobby.missing else lobby


def _pause_by(lobby: Lobby, actor: Actor) -> Pause:
    if (seat := _own_seat(lobby, actor)) is not None:
        return Pause(seat)
    is_host = actor.player is not None and actor.id == lobby.host
    return Pause(None, by_admin=not is_host, by_host=is_host)


def _own_seat(lobby: Lobby, actor: Actor) -> int | None:
    """None for a host or an admin who is not playing."""
    match = lobby.running
    return match.seat_of(actor.id) if actor.player and match.is_played_by(actor.id) else None
