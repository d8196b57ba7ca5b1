"""The promises, held against what Redis stores and what the players saw and tapped."""

import asyncio

from tests.chaos.checks import games, output, screens, secrecy, taps
from tests.chaos.checks.evidence import gather

OF_EACH_PARTY = (
    games.every_game_has_a_winner,
    games.seed_and_moves_give_the_state,
    games.results_count_once,
    games.failovers_keep_what_was_replicated,
    taps.moves_count_once,
    taps.no_tap_in_time_loses_its_turn,
    taps.lobby_taps_count_once,
    screens.turns_end_as_stored,
    screens.group_ends_as_stored,
    screens.everyone_is_told_the_winner,
    screens.private_chats_end_tidy,
    secrecy.no_hand_leaks,
    secrecy.pictures_show_the_cards_on_offer,
)


async def check_run(run):
    problems = run.journal.problems
    problems += output.is_clean(run.fleet.output(), run.tg.token)
    if run.scenario.flood_limits:
        problems += output.draws_hardly_a_429(run.tg.refusals, run.tg.counts, run.journal)
    for evidence in await asyncio.to_thread(gather, run):
        run.journal.counts["games"] += len(evidence.games)
        for check in OF_EACH_PARTY:
            problems += [f"{evidence.party.group.title}: {found}" for found in check(evidence)]
        await asyncio.sleep(0)  # other scenarios are still being played
