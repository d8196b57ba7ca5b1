"""Every transition of a game. R1-R10, X1-X7 and H1-H3 are the rows of docs/rules.md."""

from collections.abc import Iterator

from core import notation
from core.cards import DECK, Card
from core.chance import roll, shuffled
from core.errors import (
    AlreadyOnTable,
    CardNotInHand,
    GameOver,
    HelicopterUnavailable,
    WrongPlayerCount,
    WrongTarget,
)
from core.events import (
    Discarded,
    Event,
    HandShown,
    HelicopterCircles,
    Outcome,
    Passed,
    Played,
    Turned,
    Victory,
    Won,
)
from core.game import HAND_SIZE, HELICOPTER_ROUND, PRINTED_RULES, Game, HouseRules, Move, Table
from core.moves import Effect, effect_on, may_aim_at, moves_for, targets

# Enough to tell the last of seven players all that happened since their turn.
RECENT_EVENTS = 20

Step = tuple[Game, tuple[Event, ...]]


def new_game(
    players: int, seed: int, rules: HouseRules = PRINTED_RULES, first: int | None = None
) -> Game:
    """Shuffle, deal and begin the first turn (R1). The seed picks who starts, unless told (X7)."""
    if not rules.min_players <= players <= rules.max_players:
        raise WrongPlayerCount(
            f"the game is for {rules.min_players} to {rules.max_players} players, not {players}"
        )
    first = roll(players, seed, "first") if first is None else first
    if not 0 <= first < players:
        raise WrongPlayerCount(f"there is no seat {first} among {players} players")
    deck = shuffled(DECK, seed, "deal")
    hands = tuple(tuple(deck.pop() for _ in range(HAND_SIZE)) for _ in range(players))
    referee = _Referee(Game(seed, rules, first, hands, (Table(),) * players, tuple(deck), first))
    referee.find_next_move()
    return referee.step()[0]


def legal_moves(game: Game) -> tuple[Move, ...]:
    return () if game.outcome else moves_for(game.tables, game.turn, game.hands[game.turn])


def play(game: Game, move: Move) -> Step:
    """Play a card for the seat on turn, and go on until somebody has a choice to make."""
    if game.outcome:
        raise GameOver("the game has ended")
    if move.card not in game.hands[game.turn]:
        raise CardNotInHand(f"seat {game.turn} holds no {move.card}")
    if not may_aim_at(game.tables, game.turn, move.card, move.target):
        raise WrongTarget(f"seat {game.turn} may not play {move.card} on seat {move.target}")
    if move.target not in targets(game.tables, game.turn, move.card):
        raise AlreadyOnTable(f"seat {move.target} already has {move.card}")
    referee = _Referee(game)
    referee.lay(move)
    referee.end_turn()
    referee.find_next_move()
    return referee.step(notation.write(move))


def can_call_helicopter(game: Game) -> bool:
    in_play = game.rules.helicopter or game.helicopter_circling
    return not game.outcome and not in_play and game.round >= HELICOPTER_ROUND


def call_helicopter(game: Game) -> Step:
    """Bring H1 into a game that began without it. The turn stays where it is."""
    if not can_call_helicopter(game):
        raise HelicopterUnavailable(f"it can be called once, from round {HELICOPTER_ROUND}")
    referee = _Referee(game)
    referee.start_circling()
    return referee.step(notation.HELICOPTER_CALL)


def replay(game: Game) -> Iterator[Step]:
    """Every state from the deal to `game`, rebuilt from its seed and moves alone."""
    state = new_game(game.players, game.seed, game.rules, game.first)
    yield state, state.recent
    for move in notation.read(game.record):
        state, events = play(state, move) if move else call_helicopter(state)
        yield state, events


class _Referee:
    """A scratch copy of a game, changed in place on the way from one state to the next."""

    def __init__(self, game: Game) -> None:
        self.before = game
        self.hands = [list(hand) for hand in game.hands]
        self.tables = game.tables
        self.deck = list(game.deck)
        self.discard = list(game.discard)
        self.face_down = list(game.face_down)
        self.turn = game.turn
        self.drawn = game.drawn
        self.turns_taken = game.turns_taken
        self.shuffles = game.shuffles
        self.circling = game.helicopter_circling
        self.outcome = game.outcome
        self.events: list[Event] = []

    def step(self, written: str = "") -> Step:
        events = tuple(self.events)
        game = Game(
            seed=self.before.seed,
            rules=self.before.rules,
            first=self.before.first,
            hands=tuple(map(tuple, self.hands)),
            tables=self.tables,
            deck=tuple(self.deck),
            turn=self.turn,
            discard=tuple(self.discard),
            face_down=tuple(self.face_down),
            drawn=self.drawn,
            turns_taken=self.turns_taken,
            shuffles=self.shuffles,
            helicopter_circling=self.circling,
            outcome=self.outcome,
            recent=(self.before.recent + events)[-RECENT_EVENTS:],
            record=self.before.record + written,
        )
        return game, events

    # A card is played

    def lay(self, move: Move) -> None:
        card, target = move.card, move.target
        table = self.tables[target]
        assert table is not None
        effect = effect_on(table, card, self.before.rules.goal)
        self.hands[self.turn].remove(card)
        self.drawn = None
        self.events.append(Played(self.turn, card, target, cancelled=effect is Effect.CANCELS))
        if effect is Effect.CANCELS:  # R5
            assert card.opposite
            self._set_table(target, table.without(card.opposite))
            self.discard += [card, card.opposite]
        elif effect is Effect.TURNS:
            self._turn_into_zombie(target, table.with_card(card))
        else:
            self._set_table(target, table.with_card(card))
            if effect is Effect.ESCAPES:  # R8
                self._win(target, Victory.ESCAPED)

    def _turn_into_zombie(self, seat: int, table: Table) -> None:  # R9
        self.discard += table.items + table.zombies
        self.face_down += self.hands[seat]
        self.hands[seat] = []
        self._set_table(seat, None)
        self.events.append(Turned(seat))
        survivors = [seat for seat, table in enumerate(self.tables) if table is not None]
        if len(survivors) == 1:  # X2
            self._win(survivors[0], Victory.LAST_SURVIVOR)

    def _set_table(self, seat: int, table: Table | None) -> None:
        self.tables = (*self.tables[:seat], table, *self.tables[seat + 1 :])

    def _win(self, seat: int, victory: Victory) -> None:
        self.outcome = Outcome(seat, victory)
        self.events.append(Won(self.outcome))

    # The turn goes round

    def end_turn(self) -> None:
        self.turns_taken += 1
        self.drawn = None
        if not self.outcome:
            self._fly_helicopter()
        if not self.outcome:
            self.turn = (self.turn + 1) % len(self.tables)  # R3

    def find_next_move(self) -> None:
        # This ends: some card off the tables is always playable, by the survivor who holds it
        # or by whoever digs it out of the deck under R7.
        while not self.outcome and not self._begin_turn():
            self.end_turn()

    def _begin_turn(self) -> bool:
        """Draw (R4), and say whether the seat on turn has a move."""
        hand = self.hands[self.turn]
        self.drawn = hand[-1] if self._draw(1) else None
        if self._can_play_any(hand):
            return True
        if self.tables[self.turn] is not None:
            return self._replace_hand()
        self.events.append(Discarded(self.turn, hand[0]) if hand else Passed(self.turn))  # R10
        self._discard_hand()
        return False

    def _replace_hand(self) -> bool:  # R7, X5
        hand = self.hands[self.turn]
        self.drawn = None
        while not self._can_play_any(hand):
            if hand:
                self.events.append(HandShown(self.turn, tuple(hand)))
            self._discard_hand()
            if not self._can_play_any(self.deck + self.discard + self.face_down):
                self._draw(HAND_SIZE)
                self.events.append(Passed(self.turn))
                return False
            self._draw(HAND_SIZE + 1)
        return True

    def _can_play_any(self, cards: list[Card]) -> bool:
        return any(targets(self.tables, self.turn, card) for card in cards)

    def _discard_hand(self) -> None:
        self.discard += self.hands[self.turn]
        self.hands[self.turn].clear()

    def _draw(self, count: int) -> bool:  # X4
        for _ in range(count):
            if not self.deck and (pile := self.discard + self.face_down):
                self.shuffles += 1
                self.deck = shuffled(pile, self.before.seed, f"refill {self.shuffles}")
                self.discard, self.face_down = [], []
            if not self.deck:
                return False
            self.hands[self.turn].append(self.deck.pop())
        return True

    # H1

    def start_circling(self) -> None:
        self.circling = True
        self.events.append(HelicopterCircles())

    def _fly_helicopter(self) -> None:
        players = len(self.tables)
        if self.circling:
            if roll(players, self.before.seed, f"helicopter {self.turns_taken}") == 0:
                self._land_helicopter()
        elif self.before.rules.helicopter and self.turns_taken >= HELICOPTER_ROUND * players:
            self.start_circling()

    def _land_helicopter(self) -> None:
        standing = {
            seat: table.standing for seat, table in enumerate(self.tables) if table is not None
        }
        best = max(standing.values())
        leaders = [seat for seat in standing if standing[seat] == best]
        if len(leaders) == 1:
            self._win(leaders[0], Victory.HELICOPTER)
