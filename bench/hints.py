"""What each hint that gives advice is worth to someone who otherwise taps at random."""

from collections.abc import Callable
from functools import partial
from multiprocessing import Pool

from core import Move, Table, View, new_game, play, view
from core.challenges.terms import LESSON, PLAYER, STEPS, Terms
from core.chance import Luck
from core.computers import Level, choose
from core.moves import Effect
from core.stakes import Stake, stakes

GAMES = 3000
TABLES = {
    "The first step": STEPS[LESSON],
    "Three normal": Terms((Level.NORMAL,) * 3),
    "Three hard": Terms((Level.HARD,) * 3),
}

# The moves that a hint points to, given the one that its reader had in mind.
Hint = Callable[[View, Move], list[Move]]


def _is_ahead(seen: View, seat: int) -> bool:
    theirs, mine = (len((seen.tables[one] or Table()).items) for one in (seat, PLAYER))
    return theirs > mine


def _takes_an_item(seen: View, move: Move) -> bool:
    return move.card.is_zombie and seen.effect(move) is Effect.CANCELS


def marked(stake: Stake, seen: View, _: Move) -> list[Move]:
    return [move for move in seen.legal_moves if stake in stakes(seen, move)]


def turn_who_is_ahead(seen: View, own: Move) -> list[Move]:
    return [move for move in marked(Stake.TURNS, seen, own) if _is_ahead(seen, move.target)]


def aim_at_the_symbol(seen: View, own: Move) -> list[Move]:
    return [
        move for move in seen.legal_moves if move.card is own.card and _takes_an_item(seen, move)
    ]


def usual(seen: View, _: Move) -> list[Move]:
    moves = seen.legal_moves
    taking = [move for move in moves if _takes_an_item(seen, move) and _is_ahead(seen, move.target)]
    return taking or [move for move in moves if not move.card.is_zombie]


HINTS: dict[str, Hint] = {
    "None": lambda *_: [],
    "Take an item from whoever is ahead, or else play one": usual,
    "🏁 Win": partial(marked, Stake.WINS),
    "🛑 Stop a leader": partial(marked, Stake.STOPS),
    "🛡 Save yourself": partial(marked, Stake.SAVES),
    "☠️ Turn whoever is ahead": turn_who_is_ahead,
    "Send a zombie to whoever has its symbol": aim_at_the_symbol,
}


def wins(hint: str, terms: Terms, seed: int) -> bool:
    game = new_game(terms.players, seed, terms.rules, first=PLAYER)
    while not game.outcome and game.tables[PLAYER]:
        seen, luck = view(game, game.turn), Luck(seed, game.turns_taken)
        if game.turn == PLAYER:
            own = luck.pick(seen.legal_moves)
            move = luck.pick(HINTS[hint](seen, own) or [own])
        else:
            move = choose(seen, terms.rivals[game.turn - 1], seed)
        game, _ = play(game, move)
    return game.outcome is not None and game.outcome.winner == PLAYER


def main() -> None:
    print("| Hint |", *(f"{name} |" for name in TABLES))
    print("|---|" + "--:|" * len(TABLES))
    with Pool() as pool:
        for hint in HINTS:
            won = (pool.map(partial(wins, hint, terms), range(GAMES)) for terms in TABLES.values())
            print(f"| {hint} |", *(f"{sum(games) / GAMES:.1%} |" for games in won), flush=True)


if __name__ == "__main__":
    main()
