"""Whatever a crowd does, everyone has one place, and nothing gets stuck.

NIGHT_SEEDS=200 runs more of them.
"""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from core.lobby import Actor, GroupSettings, Presence, Refused, intents, seating
from core.lobby.changes import DealtAside
from core.lobby.night import GameName, Round
from core.lobby.state import DAY, HOUR, MINUTE
from tests.core.lobbies import ADMIN
from tests.core.nights import Night, guests
from tg_bot.chat.announce.scene_changes import messages_for
from tg_bot.chat.announce.windows import Scene
from tg_bot.content import Links
from tg_bot.store.records import LOBBY

SEEDS = int(os.environ.get("NIGHT_SEEDS", "6"))
STEPS = 150
PAUSES = {5: 3, 50: 3, 3 * MINUTE: 3, 11 * MINUTE: 1, 7 * HOUR: 0.3}


class Crowd:
    """Each deed returns whom it is about: only they may come or go by it."""

    def __init__(self, night, count):
        self.night, self.luck, self.people = night, night.luck, guests(count)
        self.restless = self.people[:: max(2, count // 4)]
        self.forgotten, self.arrivals = [], iter(guests(STEPS, first=count + 1))
        self.deeds = {
            self.join: 6,
            self.all_join: 2,
            self.leave: 4,
            self.come_back: 3,
            self.remove: 2,
            self.let_back: 1,
            self.lose_touch: 1,
            self.leave_the_group: 0.5,
            self.be_forgotten: 0.7,
            self.start: 3,
            self.split: 5,
            self.start_another: 3,
            self.play_out: 5,
            self.stop: 1.5,
            self.fidget: 4,
            self.configure: 1.5,
            self.set_group_settings: 0.7,
            self.wait: 2,
        }

    def join(self):
        return self._try(self._anyone(), intents.Join())

    def all_join(self):
        return set().union(*(self._try(person, intents.Join()) for person in self.people))

    def leave(self):
        person = self._anyone()
        return self._try(person, intents.Leave(), self.night.where(person))

    def come_back(self):
        empty = [
            (seat.player, game)
            for game in self.night.games
            for seat in game.match.seats
            if seat.player.is_person and not seat.is_attended
        ]
        person, game = self.luck.choice(empty or [(self._anyone(), None)])
        return self._try(person, self.luck.choice([intents.Join(), intents.ComeBack()]), game)

    def remove(self):
        person = self._anyone()
        removal = intents.Remove(person.id, for_good=self.luck.random() < 0.5)
        self._try(self._someone_in_charge(), removal, self.night.where(person))
        return {person.id}

    def let_back(self):
        for person in self.night.lobby.barred[:1]:
            self._try(self._someone_in_charge(), intents.LetBack(person.id))

    def lose_touch(self):
        person = self._anyone()
        self.night.everywhere(seating.lose_touch, person)
        if self.luck.random() < 0.5:
            self.night.everywhere(seating.regain_touch, person)
        return {person.id}

    def leave_the_group(self):
        person = self._anyone()
        self.night.everywhere(lambda at, id, now: seating.drop(at, id, Presence.LEFT, now), person)
        return {person.id}

    def be_forgotten(self):
        person = self.luck.choice([one for one in self.people if one not in self.restless])
        self.night.everywhere(seating.forget, person)
        self.people[self.people.index(person)] = next(self.arrivals)
        self.forgotten.append(person)
        return {person.id}

    def start(self):
        self._try(self._someone_in_charge(), intents.Start(self.luck.getrandbits(64), True))

    def split(self):
        seed, as_cup = self.luck.getrandbits(64), self.luck.random() < 0.7
        deal = intents.DealEveryone(self.night.lobby.deals, seed, as_cup, anyway=True)
        self._try(self._someone_in_charge(), deal)

    def start_another(self):
        self._try(self._someone_in_charge(), intents.StartAnother(self.night.lobby.deals))

    def play_out(self):
        if self.night.games:
            self.night.play_out(self.luck.choice(self.night.games))

    def stop(self):
        if self.night.games:
            self._try(self._someone_in_charge(), intents.End(), self.luck.choice(self.night.games))

    def fidget(self):
        intent = self.luck.choice(
            [
                *(intents.Open, intents.BeginJoining, intents.SayReady, intents.AskForTime),
                *(intents.AddComputer, intents.PauseGame, intents.Resume, intents.VoteToEnd),
                intents.TakeCrown,
            ]
        )
        person, anywhere = self._anyone(), self.luck.choice(list(self.night.lobbies.values()))
        self._try(person, intent(), self.luck.choice([None, self.night.where(person), anywhere]))

    def configure(self):
        lobby = self.luck.choice([self.night.lobby, *self.night.games])
        change = intents.Configure(self._other_than(lobby.settings))
        self._try(self._someone_in_charge(), change, lobby)

    def set_group_settings(self):
        defaults = self.luck.choice([None, self._other_than(self.night.lobby.settings)])
        group_settings = GroupSettings(defaults, *(self.luck.random() < 0.3 for _ in range(3)))
        self._try(self._someone_in_charge(), intents.SetGroupSettings(group_settings))

    def wait(self):
        self.night.wait(self.luck.choices(list(PAUSES), list(PAUSES.values()))[0])

    def _other_than(self, settings):
        is_a_duel = self.luck.random() < (0.5 if len(self.people) <= 7 else 0.15)
        return replace(
            settings,
            turn_seconds=self.luck.choice([30, 90, 90, None]),
            countdown=self.luck.choice([None, 2 * MINUTE]),
            rules=replace(settings.rules, duel=is_a_duel),
        )

    def _anyone(self):
        """Faults need several things to befall one person, so a few have most of the luck."""
        cup = self.night.lobby.cup
        pools = [self.people, self.restless, self.restless, cup and cup.held_back]
        return self.luck.choice(self.luck.choice(pools) or self.people)

    def _someone_in_charge(self):
        return self.luck.choice([ADMIN, ADMIN, self.night.lobby.crowned or self._anyone()])

    def _try(self, who, intent, lobby=None):
        with suppress(Refused):
            self.night.do(who, intent, lobby)
            return set() if isinstance(who, Actor) else {who.id}
        return set()


def ids(players):
    return [player.id for player in players]


def placed(night):
    held_back = night.lobby.cup.held_back if night.lobby.cup else ()
    playing = (person for game in night.games for person in game.match.people)
    return set(ids((*night.lobby.queue, *held_back, *playing)))


def check_places(night):
    lobby = night.lobby
    beside = {game.name: game for game in night.games if game.parent}
    known = {game.name: set(game.people) for game in lobby.side_games}
    assert known == {name: set(ids(game.match.people)) for name, game in beside.items()}
    held_back = lobby.cup.held_back if lobby.cup else ()
    playing = (person for game in night.games for person in game.match.people)
    places = Counter(ids((*playing, *lobby.free, *held_back)))
    assert set(places.values()) <= {1}, "someone has two places"
    assert not any(map(lobby.side_game_of, ids(lobby.queue))), "in a game, and queued for another"
    assert not places.keys() & set(ids(lobby.barred)), "someone who is kept out has a place"
    assert len(night.games) <= 7 and len(lobby.line) <= 42
    assert len(lobby.players) <= lobby.settings.rules.max_players
    assert not lobby.line or len(lobby.people) == lobby.settings.rules.max_players
    assert lobby.crowned or not lobby.queue, "nobody hosts"
    assert not lobby.kept_out(lobby.host), "the host is kept out"
    away = {game.name: set(game.away) for game in lobby.side_games}
    for game in beside.values():
        people = ids(game.match.people)
        assert away[game.name] == {id for id in people if not game.match.is_attended_by(id)}
        assert (game.group_settings, game.has_company) == (
            lobby.group_settings,
            len(night.games) > 1,
        )
        assert not (game.is_open or game.line or game.barred or game.settings.rules.duel)
    if cup := lobby.cup:
        heats = {heat.name for heat in cup.heats if not heat.is_over}
        awaited = {GameName.FINAL} if cup.round is Round.FINAL else heats
        assert awaited, "the cup waits for nothing"
    assert {name for name, game in beside.items() if game.is_in_cup} == (awaited if cup else set())


def check_comings_and_goings(night, had_a_place, about):
    excused = set(about)
    for before, after, _ in night.saves:
        if after.match and after.match.ending:
            excused |= {seat.player.id for seat in after.match.seats if not seat.is_attended}
            if after.settings.rules.duel:  # whoever left and came back may have been too late
                excused |= set(ids(after.match.people)) - set(ids(after.queue))
        if not before.match and night.now.clock - before.touched.clock >= 6 * HOUR:
            excused |= set(ids(before.queue))
    assert not had_a_place - placed(night) - excused, "someone has lost their place"
    assert not placed(night) - had_a_place - about, "someone who had gone was given a place"


def check_the_order(before, after, about):
    """Nobody who comes from a game, or from anywhere else, gets ahead of those who waited."""
    order = [id for id in ids(after.free) if id not in about]
    waited = [id for id in ids(before.free) if id in order]
    assert not after.line or order[: len(waited)] == waited


def check_deal(before, after, events):
    dealt = [event.players for event in events if isinstance(event, DealtAside)]
    if not dealt or after.side_games[-1].name is GameName.FINAL:
        return
    sizes, everyone = list(map(len, dealt)), [id for players in dealt for id in ids(players)]
    assert 3 <= min(sizes) <= max(sizes) <= min(7, min(sizes) + 1)
    assert sorted(everyone) == sorted(ids(before.free)[: len(everyone)])
    assert len(everyone) == min(len(before.free), 7 * len(dealt))
    assert len(dealt) == 1 or not after.free or after.games_running == 7


class Referee:
    """Follows each cup by its games alone."""

    def __init__(self):
        self.results, self.gone, self.champions = {}, set(), Counter()
        self.cups = 0

    def follow(self, night):
        for before, after, events in night.saves:
            if after.cup and not before.cup:
                self.cups, self.results, self.gone = self.cups + 1, {}, set()
            if after.match and after.match.ending and after.is_in_cup:
                self._note(after)
            if any(isinstance(e, DealtAside) and e.name is GameName.FINAL for e in events):
                self._check_final(after)
        self.gone |= self.results.keys() - placed(night)
        assert set(self.champions.values()) <= {1}

    def _note(self, game):
        match = game.match
        if game.champion:
            self.champions[self.cups] += 1
        for number, (seat, table) in enumerate(zip(match.seats, match.game.tables, strict=True)):
            has_won = bool(match.game.outcome) and match.game.outcome.winner == number
            if seat.is_attended:
                self.results[seat.player.id] = has_won, len(table.items) if table else 0

    def _check_final(self, lobby):
        """One who goes in this very step may or may not have been counted, and so is left out."""
        finalists, waiting = ids(lobby.cup.finalists), set(ids(lobby.free))
        assert set(finalists) <= self.results.keys() - self.gone
        chosen = [self.results[id] for id in finalists]
        others = [self.results[id] for id in (self.results.keys() - self.gone) & waiting]
        winners = sum(has_won for has_won, _ in chosen)
        assert len(chosen) == max(winners, min(4, len(chosen) + len(others)))
        assert all(not other[0] and other <= min(chosen) for other in others)


def run(count, seed):
    night, referee = Night(seed=f"{count} {seed}", in_group=seed % 3 != 2), Referee()
    crowd, story, most_games = Crowd(night, count), [], 0
    for step in range(STEPS):
        (deed,) = night.luck.choices(list(crowd.deeds), list(crowd.deeds.values()))
        before, had_a_place, night.saves = night.lobby, placed(night), []
        try:
            story.append(deed.__name__)
            about = deed() or set()
            story[-1] += f" {about}" * (len(about) == 1)
            check_places(night)
            check_comings_and_goings(night, had_a_place, about)
            if deed != crowd.wait:  # in which they may have played again
                check_the_order(before, night.lobby, about)
            referee.follow(night)
            check_saves(night, crowd, is_thorough=step % 5 == 0)
        except AssertionError as error:
            error.add_note(f"{count} people, seed {seed}: {', '.join(story[-25:])}")
            raise
        most_games = max(most_games, len(night.games))
    night.saves = []
    night.wait(70 * DAY)
    referee.follow(night)
    assert not (night.games or night.lobby.cup or night.lobby.side_games or night.lobby.queue)
    return referee, most_games


def check_saves(night, crowd, is_thorough):
    for before, after, events in night.saves:
        check_deal(before, after, events)
        if len(crowd.people) <= 7:
            assert not (after.waiting or after.line or after.name or after.cup or after.side_games)
    if is_thorough:
        for before, after, events in night.saves[-5:]:
            posts = messages_for(Scene(before), Scene(after), events, Links("bot"))
            assert all(post.chat > 0 or post.chat == after.place.chat for post in posts)
        assert LOBBY.read("", LOBBY.write(night.lobby)) == night.lobby
    for person in crowd.forgotten[-1:]:
        assert str(person.id) not in (state := repr(night.lobbies)) and person.name not in state


@pytest.mark.slow
@pytest.mark.parametrize("count", [3, 7])
def test_a_small_group_never_has_a_line_a_name_or_a_cup(count):
    assert max(run(count, seed)[1] for seed in range(SEEDS)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("count", [9, 15, 22])
def test_a_crowd(count):
    assert sum(run(count, seed)[0].champions.total() for seed in range(SEEDS))


def test_more_people_than_there_are_places():
    assert max(run(60, seed)[1] for seed in range(max(1, SEEDS // 3))) == 7
