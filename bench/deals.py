"""A year of deals: the CPU that each search takes, and each line played again to its par."""

from collections import Counter
from statistics import median
from time import process_time

from core import notation, view
from core.challenges.deals import Deal
from core.challenges.progress import Score, score_of
from core.challenges.terms import Daily
from core.chance import luck_of
from core.computers import choose
from core.lobby import Actor, Lobby, Moment, Player, Settings, act, intents, playing
from tg_bot.features.daily.search import find_deal

DAYS = 365
NOW = Moment(0, 0)


def replayed(deal: Deal) -> Score:
    """Only the person's moves come from the line. The computers choose theirs, as in a lobby."""
    person, daily = Actor(Player(1)), Daily(0, deal.par, counts=True)
    lobby = Lobby("", None, Settings(), NOW, solo=True, challenge=daily)
    lobby, _ = act(lobby, person, intents.TakeOn(daily, deal.terms, deal.seed), NOW)
    for move in filter(None, notation.read(deal.line)):
        match = lobby.running
        if level := match.on_turn.player.level:
            chosen = choose(view(match.game, match.game.turn), level, luck_of(deal.seed))
            lobby, _ = playing.play_for_them(lobby, chosen, NOW)
        else:
            lobby, _ = act(lobby, person, intents.Play(match.turn_number, move), NOW)
    return score_of(lobby.running.game)


def main() -> None:
    times, pars, made = [], Counter[int](), 0
    for _ in range(DAYS):
        start = process_time()
        deal = find_deal()
        times.append(process_time() - start)
        pars[deal.par] += 1
        made += replayed(deal) == Score(deal.par, won=True)
    print(f"{made} of {DAYS} deals are replayed to their par")
    print(f"A search: median {median(times):.1f} s of CPU, slowest {max(times):.1f} s")
    print("Days by par:", ", ".join(f"{par}: {days}" for par, days in sorted(pars.items())))
    raise SystemExit(made != DAYS)


if __name__ == "__main__":
    main()
