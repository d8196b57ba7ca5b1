"""The tables, a hand and the events of a game, as parts of a frame."""

from collections.abc import Container, Sequence
from dataclasses import fields
from typing import cast

from core import Event, Move, Table, View
from core.challenges.progress import score_of
from core.events import Won
from core.lobby import MatchView
from core.stakes import Stake, stakes
from tg_bot.locales import Language
from tg_bot.screens.cards import ITEM, STAKE_SIGNS
from tg_bot.screens.events import tell
from tg_bot.screens.moves import effect_words
from tg_bot.screens.page.frames import Board, GameEvent, HandCard, Seat, Target
from tg_bot.screens.tables import absence


def board(match: MatchView, names: Sequence[str], in_app: Container[int] = ()) -> Board:
    game = match.game
    seats = [
        Seat(
            name=name,
            items=(table or Table()).items,
            zombies=(table or Table()).zombies,
            is_zombie=table is None,
            is_computer=seat.player.level is not None,
            is_host=seat.player.id == match.lobby.host and not match.lobby.solo,
            in_app=seat.player.id in in_app,
            autopilot=absence(seat),
        )
        for seat, name, table in zip(match.seats, names, game.tables, strict=True)
    ]
    return Board(
        seats=seats,
        goal=game.rules.goal,
        round=score_of(game).rounds,  # a win by the last seat begins no new one
        deck_size=game.deck_size,
        discards=game.discard,
        turn_number=game.turns_taken,
        on_turn=None if match.ending else game.turn,
        is_paused=bool(match.pause) and not match.ending,
        helicopter=game.helicopter_circling,
    )


def hand(game: View, may_move: bool, t: Language) -> list[HandCard]:
    cards = game.sorted_hand
    newest = max((place for place, card in enumerate(cards) if card is game.drawn), default=None)
    hand = [
        HandCard(card=card, is_new=place == newest, sign="", targets=[])
        for place, card in enumerate(cards)
    ]
    for shown in hand if may_move else ():
        moves = [Move(shown["card"], target) for target in game.targets(shown["card"])]
        at_stake = [(move, stakes(game, move)) for move in moves]
        found = [stake for _, weights in at_stake for stake in weights]
        shown["sign"] = STAKE_SIGNS[min(found)] if found else ""
        shown["targets"] = [_target(game, move, weights, t) for move, weights in at_stake]
    return hand


def game_event(event: Event, names: Sequence[str], t: Language, me: int | None = None) -> GameEvent:
    if isinstance(event, Won):
        facts = {"kind": event.kind, "seat": event.outcome.winner, "victory": event.outcome.victory}
    else:
        facts = {field.name: getattr(event, field.name) for field in fields(event)}
    return cast(GameEvent, facts | {"words": tell(event, names, t, me)})


def _target(game: View, move: Move, weights: list[Stake], t: Language) -> Target:
    items = len((game.tables[move.target] or Table()).items)
    words = t("you win!") if Stake.WINS in weights else effect_words(game, move, t)
    return Target(
        seat=move.target,
        effect=game.effect(move).value,
        words=words or f"{ITEM} {items}→{items + 1}",
        signs="".join(STAKE_SIGNS[stake] for stake in weights),
    )
