"""A lobby and the games beside it, kept in step as `tg_bot.service.context` keeps them."""

import random
from dataclasses import replace

from core import Table, legal_moves
from core.cards import Card
from core.lobby import (
    Actor,
    Ending,
    Moment,
    Player,
    Refused,
    act,
    deadlines,
    intents,
    playing,
    seating,
    self_starting,
    sides,
)
from core.lobby.changes import DealtAside
from tests.core.lobbies import ADMIN, NOW, gathered

COMPUTER_DELAY = 2
ITEMS = tuple(card for card in Card if not card.is_zombie)


def guests(count, first=1):
    return [Player(7_654_321_000 + n, f"Guest{n:02}") for n in range(first, first + count)]


class Night:
    def __init__(self, people=(), seed=0, **how):
        lobby = gathered(*people, **how)
        self.id, self.lobbies, self.now = lobby.id, {lobby.id: lobby}, NOW
        self.luck = random.Random(seed)
        self.saves = []  # each lobby before and after, and the events

    @property
    def lobby(self):
        return self.lobbies[self.id]

    @property
    def games(self):
        return [lobby for lobby in self.lobbies.values() if lobby.match]

    def game(self, name):
        return self.lobbies[sides.side_id(self.id, name)]

    def where(self, person):
        return self.lobbies[sides.whereabouts(self.lobby, person.id)]

    def do(self, who, intent, lobby=None):
        """Raises `Refused`, and then nothing has changed."""
        lobbies, saves = dict(self.lobbies), len(self.saves)
        actor = who if isinstance(who, Actor) else Actor(who)
        try:
            self.save(*act(self._catch_up(lobby.id if lobby else self.id), actor, intent, self.now))
        except Refused:
            self.lobbies, self.saves[saves:] = lobbies, []
            raise

    def join(self, people):
        for person in people:
            self.do(person, intents.Join())

    def split(self, as_cup=False, by=ADMIN):
        self.do(by, intents.DealEveryone(self.lobby.deals, self.luck.getrandbits(64), as_cup))

    def stop(self, game):
        self.do(ADMIN, intents.End(), game)

    def everywhere(self, change, person):
        """As when someone blocks the bot or is forgotten, which reaches lobbies in any order."""
        for id in self.luck.sample(list(self.lobbies), len(self.lobbies)):
            self.save(change(self._catch_up(id), person.id, self.now))

    def play_out(self, game):
        """Until it ends or is paused."""
        while not (game.match.ending or game.match.pause):
            move = self.luck.choice(legal_moves(game.match.game))
            game = playing.play_for_them(game, move, self.now, asked=True).lobby
        self.save(game)

    def decide(self, game, *items):
        """End a game with so many items on each table, and none on the rest. The first wins."""
        won = game
        while not won.match.ending:
            move = self.luck.choice(legal_moves(won.match.game))
            won = playing.play_for_them(won, move, self.now, asked=True).lobby
        counts = (*items, *[0] * (len(game.match.seats) - len(items)))
        cards = replace(
            won.match.game,
            outcome=replace(won.match.game.outcome, winner=0),
            tables=tuple(Table(ITEMS[:count], ()) for count in counts),
        )
        self.save(replace(game, match=replace(game.match, game=cards, ending=Ending.WON)))
        return [seat.player for seat in game.match.seats]

    def wait(self, seconds):
        until = self.now.clock + seconds
        while self.fire_next_timer(until):
            pass
        self.now = Moment(until, until)

    def fire_next_timer(self, until):
        times = {id: deadlines.due_at(one, COMPUTER_DELAY) for id, one in self.lobbies.items()}
        due = [(time, id) for id, time in times.items() if time is not None and time <= until]
        if not due:
            return False
        time, id = min(due)
        before, self.now = self.lobbies[id], Moment(*[max(time, self.now.clock)] * 2)
        lobby = deadlines.note_waiting(self._catch_up(id), self.now)
        seed, events = self.luck.getrandbits(64), ()
        if self_starting.is_due(lobby, self.now):
            lobby, events = self_starting.start(lobby, seed, self.now)
        if deadlines.turn_is_due(lobby, self.now, COMPUTER_DELAY):
            hurried = lobby.match.on_turn.is_attended and deadlines.hurry(lobby)
            if hurried:
                lobby = hurried
            else:
                move = self.luck.choice(legal_moves(lobby.match.game))
                lobby, events = playing.play_for_them(lobby, move, self.now)
        self.save(lobby, events)
        assert self.lobbies[id] != before, "a timer that changes nothing would fire for ever"
        return True

    def save(self, lobby, events=()):
        before, has_ended = self.lobbies[lobby.id], lobby.match and lobby.match.ending
        self.saves.append((before, lobby, events))
        kept = sides.once_told(lobby)
        kept = self.lobbies[lobby.id] = seating.clear_table(kept, self.now) if has_ended else kept
        if not lobby.parent:
            self._tell_sides(before, kept, events)
        elif sides.has_news(before, lobby):
            self.save(*sides.hear(self._catch_up(self.id), lobby, self.now))
        if has_ended and seating.calls_for_another_game(lobby):
            self.save(seating.open_up(kept, None, self.now))

    def _catch_up(self, id):
        if (current := deadlines.catch_up(self.lobbies[id], self.now)) != self.lobbies[id]:
            self.save(current)
        return self.lobbies[id]

    def _tell_sides(self, before, lobby, events):
        for dealt in (event for event in events if isinstance(event, DealtAside)):
            empty = sides.empty_side(lobby, dealt.name, self.now)
            side = self.lobbies.setdefault(empty.id, empty)
            assert not side.match, "a running game would be dealt over"
            self.save(sides.deal_side(side, lobby, dealt, self.luck.getrandbits(64), self.now))
        if sides.shared(before) != sides.shared(lobby):
            for id in sides.side_ids(lobby):
                self.save(sides.align(self.lobbies[id], lobby))
