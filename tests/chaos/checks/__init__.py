"""The promises, held against what Redis stores and what the players saw and tapped."""

import asyncio

from tests.chaos.checks import (
    anywhere,
    challenges,
    crowds,
    frames,
    games,
    output,
    pages,
    screens,
    secrecy,
    strangers,
    taps,
)
from tests.chaos.checks.evidence import gather

OF_EACH_PARTY = (
    games.every_game_has_a_winner,
    games.seed_and_moves_give_the_state,
    games.failovers_keep_what_was_replicated,
    taps.moves_count_once,
    secrecy.no_hand_leaks,
    secrecy.pictures_show_the_cards_on_offer,
    pages.socket_moves_count_once,
    pages.no_move_is_refused_without_cause,
    pages.a_turn_follows_its_player_to_the_chat,
    pages.sockets_are_served,
    pages.pages_follow_at_once,
    frames.no_frame_holds_an_id_or_key,
    frames.no_frame_names_a_hidden_card,
    strangers.nothing_is_done_for_them,
)
OF_EACH_GROUP = (
    *OF_EACH_PARTY,
    games.results_count_once,
    crowds.lobby_agrees_with_its_side_games,
    crowds.nobody_is_in_two_games,
    crowds.each_round_deals_once,
    crowds.finals_hold_the_best,
    crowds.every_cup_ends,
    taps.no_tap_in_time_loses_its_turn,
    taps.lobby_taps_count_once,
    screens.turns_end_as_stored,
    screens.group_ends_as_stored,
    screens.everyone_is_told_the_winner,
    screens.private_chats_end_tidy,
    pages.no_socket_move_in_time_loses_its_turn,
    pages.no_turn_runs_out_unseen,
    pages.pages_end_as_stored,
)
OF_EACH_CHALLENGER = (
    *OF_EACH_PARTY,
    challenges.only_a_days_first_try_counts,
    challenges.the_ladder_follows_the_wins,
    challenges.all_but_practice_is_in_the_statistics,
    challenges.each_ending_is_shown,
    challenges.no_cards_are_left,
    strangers.the_days_deal_stays_secret,
)
OF_EACH_INLINE_CHAT = (*OF_EACH_PARTY, anywhere.the_message_ends_as_stored)
OF_STRANGERS = (*OF_EACH_PARTY, anywhere.no_name_gets_out, anywhere.each_wish_gets_one_seat)


async def check_run(run):
    problems, counts = run.journal.problems, run.journal.counts
    problems += output.is_clean(run.fleet.output(), run.tg.token)
    opened = [page for p in run.parties for page in (*p.players.pages, *p.players.intruders)]
    problems += output.holds_no_init_data(run.fleet.output(), frames.signatures(opened))
    if run.scenario.flood_limits:
        problems += output.draws_hardly_a_429(run.tg.refusals, run.tg.counts, run.journal)
    groups, challengers, inline, (public,) = await asyncio.to_thread(gather, run)
    problems += await asyncio.to_thread(list, strangers.none_is_stored(run.redis.master))
    problems += challenges.the_days_counts_match(challengers, run.redis.master, run.store.prefix)
    problems += anywhere.the_week_counts_each_win_once(public, run.redis.master, run.store.prefix)
    problems += output.names_nobody(run.fleet.output(), public.party.people)
    await _check(public, OF_STRANGERS)
    for evidence in inline:
        await _check(evidence, OF_EACH_INLINE_CHAT)
    for evidence in challengers:
        await _check(evidence, OF_EACH_CHALLENGER)
    for evidence in groups:
        counts["side games"] += len(evidence.games) - evidence.lobby.games
        if evidence.party.plan.rounds:
            counts["crowds"] += 1
            counts["crowds with pages"] += bool(evidence.party.players.pages)
        await _check(evidence, OF_EACH_GROUP)


async def _check(evidence, checks):
    journal = evidence.journal
    journal.counts["games"] += len(evidence.games)
    for check in checks:
        journal.problems += [f"{evidence.party.title}: {found}" for found in check(evidence)]
    # Other scenarios are still being played, and frames take long to search.
    await asyncio.sleep(0.05 if evidence.views else 0)
