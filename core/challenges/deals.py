"""Finding a deal that can be won, and in which choices matter."""

from dataclasses import dataclass, replace
from itertools import product

from core import notation
from core.challenges.progress import score_of
from core.challenges.terms import PLAYER, Terms
from core.chance import luck_of, roll
from core.computers import Level, choose
from core.game import Game
from core.rules import legal_moves, new_game, play, replay
from core.simulation import experiment
from core.simulation.experiment import Strategy
from core.views import view

# Never the hard one: the normal one stands in when its process fails, and the game would differ.
_TABLES = (
    Terms((Level.EASY, Level.NORMAL)),
    Terms((Level.NORMAL, Level.NORMAL)),
    Terms((Level.NORMAL, Level.EASY, Level.EASY)),
)
LONGEST_PAR = 10  # rounds, so the helicopter never hands out the win
# How many positions a search keeps of each round. Only a chosen deal gets the wide one.
NARROW_BEAM, WIDE_BEAM = 20, 100
TRIES = 20  # of an easy computer, and of random play
LONGEST_SEARCH = 20  # rounds, for a seed that must be kept


@dataclass(frozen=True, slots=True)
class Deal:
    """All but its terms and its par is a secret until its day is over."""

    seed: int
    terms: Terms
    par: int
    line: str  # the whole game that made par, in `core.notation`

    @property
    def at_par(self) -> Game:
        *_, (game, _) = replay(replace(_dealt(self.seed, self.terms), record=self.line))
        return game

    @property
    def holds(self) -> bool:
        """Whether the rivals still play as its line has them. An upgrade may have changed them."""
        game = _dealt(self.seed, self.terms)
        while not game.outcome and self.line.startswith(game.record):
            if not (move := next(notation.read(self.line.removeprefix(game.record)), None)):
                return False
            game = _answered(play(game, move)[0], self.terms)
        return game.record == self.line


def deal_from(seed: int) -> Deal | None:
    """None if the search finds no win, or a computer or random play does as well."""
    terms = _TABLES[roll(len(_TABLES), seed, "rivals")]
    start = _dealt(seed, terms)
    if not (best := _shortest_win(start, terms, LONGEST_PAR, NARROW_BEAM)):
        return None
    rounds, luck = score_of(best).rounds, luck_of(seed)
    tries = product((Strategy.EASY, Strategy.RANDOM), range(luck, luck + TRIES))
    if any(_wins_within(rounds, start, terms, *one) for one in ((Strategy.NORMAL, luck), *tries)):
        return None
    best = _shortest_win(start, terms, rounds - 1, WIDE_BEAM) or best
    return Deal(seed, terms, score_of(best).rounds, best.record)


def searched_again(deal: Deal) -> Deal | None:
    """The same cards and rivals with today's par, unless they can no longer be won."""
    best = _shortest_win(_dealt(deal.seed, deal.terms), deal.terms, LONGEST_SEARCH, WIDE_BEAM)
    return replace(deal, par=score_of(best).rounds, line=best.record) if best else None


def _dealt(seed: int, terms: Terms) -> Game:
    return new_game(terms.players, seed, terms.rules, first=PLAYER)


def _shortest_win(start: Game, terms: Terms, rounds: int, width: int) -> Game | None:
    beam = [start]
    for _ in range(rounds):
        reached = [
            _answered(play(game, move)[0], terms) for game in beam for move in legal_moves(game)
        ]
        if wins := [game for game in reached if score_of(game).won]:
            return min(wins, key=lambda game: game.turns_taken)
        alive = (one for one in reached if not one.outcome and one.tables[PLAYER] is not None)
        beam = sorted(alive, key=_promise, reverse=True)[:width]
    return None


def _answered(game: Game, terms: Terms) -> Game:
    luck = luck_of(game.seed)
    while not game.outcome and game.turn != PLAYER:
        game, _ = play(game, choose(view(game, game.turn), terms.rivals[game.turn - 1], luck))
    return game


def _promise(game: Game) -> int:
    table = game.tables[PLAYER]
    assert table is not None
    items = {card for card in game.hands[PLAYER] if not card.is_zombie}
    to_collect = sum(card not in table and card.opposite not in table for card in items)
    return 4 * len(table.items) + 2 * to_collect - len(table.zombies)


def _wins_within(rounds: int, game: Game, terms: Terms, player: Strategy, luck: int) -> bool:
    while not game.outcome and game.round <= rounds:
        move = experiment.choose(view(game, PLAYER), player, luck)
        game = _answered(play(game, move)[0], terms)
    score = score_of(game)
    return score.won and score.rounds <= rounds
