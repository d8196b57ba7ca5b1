"""Which moment of which game a state shows. A frame does not say, so its board is looked up."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tg_bot.locales import language
from tg_bot.screens.events import tell

if TYPE_CHECKING:
    from tests.chaos.checks.evidence import History


@dataclass(frozen=True, slots=True)
class View:
    history: "History"
    step: int
    headline: str | None  # of the ending

    @property
    def game(self):
        return self.history.steps[self.step][0]

    @property
    def position(self):
        return self.history.lobby.games, self.step

    def is_before(self, other):
        """The games of two lobbies have no order."""
        return self.history.lobby.id == other.history.lobby.id and self.position < other.position

    def awaits(self, person):
        return not self.game.outcome and self.history.players[self.game.turn].id == person.id

    @property
    def turn(self):
        return self.history.id, self.game.turns_taken


def views_of(pages, histories):
    """By arrival. A state whose board no game ever had is left out."""
    moments, views = defaultdict(list), {}
    for history in histories:
        for step, (game, _) in enumerate(history.steps):
            moments[board_of(game)].append((history, step))
    for page in pages:
        last = 0, 0
        for arrival in page.arrivals:
            frame = json.loads(arrival.text)
            if frame["type"] != "state" or not frame["board"]:
                continue
            headline = frame["result"] and frame["result"]["headline"]
            fitting = [View(*moment, headline) for moment in moments[board_in(frame["board"])]]
            if len(fitting) > 1:  # early in two games, at one deal, or on either side of a failover
                fitting = [max(fitting, key=lambda one: _fit(one, frame, page, last))]
            for view in fitting:
                views[arrival], last = view, view.position
    return views


def board_of(game):
    tables = tuple(table and (table.items, table.zombies) for table in game.tables)
    on_turn = None if game.outcome else game.turn
    return tables, game.turns_taken, on_turn, len(game.deck), game.helicopter_circling


def board_in(board):
    tables = tuple(
        None if seat["is_zombie"] else (tuple(seat["items"]), tuple(seat["zombies"]))
        for seat in board["seats"]
    )
    return tables, board["turn_number"], board["on_turn"], board["deck_size"], board["helicopter"]


def hand_in(frame):
    return sorted(held["card"] for held in frame["hand"])


def _fit(view, frame, page, last):
    seat = view.history.lobby.match.seat_of(page.person.id)
    told = {tell(event, view.history.names, language("en"), seat) for event in view.game.recent}
    return (
        frame["game"] == view.history.code,
        hand_in(frame) == ([] if seat is None else sorted(view.game.hands[seat])),
        [one["name"] for one in frame["board"]["seats"]] == list(view.history.names),
        len(told.intersection(frame["news"])),
        view.position >= last,
    )
