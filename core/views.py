"""What one person may know about a game. Screens and computer players get nothing else."""

from dataclasses import dataclass

from core.cards import Card
from core.events import Event, Outcome, Played
from core.game import Game, HouseRules, Move, Tables
from core.moves import Effect, effect_on, moves_for, targets


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None  # None for a spectator
    hand: tuple[Card, ...]
    drawn: Card | None
    rules: HouseRules
    tables: Tables
    hand_sizes: tuple[int, ...]
    deck_size: int
    discard: tuple[Card, ...]  # only the cards that everyone saw go there
    turn: int
    turns_taken: int
    helicopter_circling: bool
    outcome: Outcome | None
    recent: tuple[Event, ...]

    @property
    def round(self) -> int:
        return self.turns_taken // len(self.tables) + 1

    @property
    def last_move(self) -> Played | None:
        return next((event for event in reversed(self.recent) if isinstance(event, Played)), None)

    @property
    def my_last_move(self) -> Played | None:
        moves = (event for event in reversed(self.recent) if isinstance(event, Played))
        return next((move for move in moves if move.seat == self.seat), None)

    @property
    def sorted_hand(self) -> list[Card]:
        """Items first, and copies side by side. Otherwise in the order that they came."""
        return sorted(self.hand, key=lambda card: (card.is_zombie, self.hand.index(card)))

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.outcome or self.seat != self.turn:
            return ()
        return moves_for(self.tables, self.turn, self.hand)

    def targets(self, card: Card) -> tuple[int, ...]:
        return () if self.seat is None else targets(self.tables, self.seat, card)

    def effect(self, move: Move) -> Effect:
        """What a legal move would do."""
        table = self.tables[move.target]
        assert table is not None
        return effect_on(table, move.card, self.rules.goal)

    def since_my_move(self) -> tuple[Event, ...]:
        for index in reversed(range(len(self.recent))):
            event = self.recent[index]
            if isinstance(event, Played) and event.seat == self.seat:
                return self.recent[index + 1 :]
        return self.recent


def view(game: Game, seat: int | None = None) -> View:
    """The game as `seat` sees it, or as a spectator does."""
    return View(
        seat=seat,
        hand=() if seat is None else game.hands[seat],
        drawn=game.drawn if seat == game.turn else None,
        rules=game.rules,
        tables=game.tables,
        hand_sizes=tuple(map(len, game.hands)),
        deck_size=len(game.deck),
        discard=game.discard,
        turn=game.turn,
        turns_taken=game.turns_taken,
        helicopter_circling=game.helicopter_circling,
        outcome=game.outcome,
        recent=game.recent,
    )
