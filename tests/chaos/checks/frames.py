"""No frame holds a secret: not a card that its reader could not know, and no id or key."""

import json
import re
from functools import cache, lru_cache
from typing import get_args, get_type_hints
from urllib.parse import parse_qs

from typing_extensions import TypeAliasType, is_typeddict

from core import Card
from core.events import Won
from core.lobby.state import SUPERGROUP_IDS
from tests.chaos.checks.evidence import ENGLISH
from tests.chaos.checks.views import board_in, board_of, hand_in
from tg_bot.screens.cards import card_name
from tg_bot.screens.events import tell
from tg_bot.screens.page.frames import Frame

_BY_WORD = {word: card for card in Card for word in (card.value, card_name(card, ENGLISH).lower())}
_A_NAME = re.compile(rf"(?<![\w-])(?:{'|'.join(_BY_WORD)})(?![\w-])")
_A_NUMBER = re.compile(r"(?<![\d.])\d{5,}")
_SHAPES = {get_args(get_type_hints(shape)["type"])[0]: shape for shape in get_args(Frame)}
# The rules explain the game by these.
EXAMPLES = frozenset({Card.BONE, Card.DOG, Card.COCKROACHES})


def no_frame_holds_an_id_or_key(evidence):
    party = evidence.party
    if not evidence.all_pages:
        return
    tg, seeds = party.tg, [history.lobby.match.game.seed for history in evidence.histories]
    ids = {abs(number) for number in (*tg.people, *tg.chats)} - {tg.bot_id}
    ids |= {SUPERGROUP_IDS - chat for chat in tg.chats if chat < SUPERGROUP_IDS}  # as in links
    secrets = {tg.token.partition(":")[2]: "the token"}
    if not evidence.lobby.is_by_invitation:  # whose people may invite
        secrets |= dict.fromkeys(
            (evidence.lobby.id, *(g.lobby for g in evidence.games)), "a lobby's id"
        )
    secrets |= {form: "a seed" for seed in seeds for form in (str(seed), f"{seed:x}")}
    secrets |= dict.fromkeys(signatures(evidence.all_pages), "initData")
    a_secret = re.compile("|".join(map(re.escape, secrets)))
    for page in evidence.all_pages:
        for text in (arrival.text for arrival in page.arrivals):
            evidence.journal.counts["frames searched"] += 1
            if found := a_secret.search(text):
                yield f"{page.person.first_name} was sent {secrets[found[0]]}: {text}"
            if not ids.isdisjoint(map(int, _A_NUMBER.findall(text))):
                yield f"{page.person.first_name} was sent a chat's or user's id: {text}"


def signatures(pages):
    """However initData is quoted, its hash stays as it is."""
    return {"auth_date", *(parse_qs(page.init_data)["hash"][0] for page in pages)}


def no_frame_names_a_hidden_card(evidence):
    for page in evidence.all_pages:
        for arrival in page.arrivals:
            frame = json.loads(arrival.text)
            for fault in _faults(frame, evidence.views.get(arrival), page.person.id, evidence):
                yield f"{page.person.first_name} was sent {fault}: {arrival.text}"


def _faults(frame, view, reader, evidence):
    if extra := list(_undeclared(frame, _SHAPES[frame["type"]])):
        yield f"fields that no frame has, {extra}"
    if frame["type"] == "replay":
        if frame["steps"] and all(any(_replay_faults(frame, one)) for one in evidence.histories):
            yield "a replay that is not of a finished game as a spectator saw it"
        yield from _unknown(frame | {"steps": None}, set())
        evidence.journal.counts["replays searched"] += bool(frame["steps"])
    elif view:
        evidence.journal.counts["hands in frames"] += bool(frame["hand"])
        yield from _state_faults(frame, view, view.history.lobby.match.seat_of(reader))
    elif frame.get("board"):
        yield "a board that no stored game had"
    else:
        yield from _unknown(frame, EXAMPLES if frame["type"] == "rules" else set())


def _state_faults(frame, view, seat):
    game = view.game
    hand = [] if seat is None else sorted(game.hands[seat])
    if frame["seat"] != seat and not (game.outcome and frame["seat"] is None):
        yield f"the view of seat {frame['seat']} in place of {seat}"
    if hand_in(frame) != hand and not (game.outcome and not frame["hand"]):
        yield f"a hand that is not {hand}"
    if frame["chosen"] and not (seat == game.turn and frame["chosen"] in hand):
        yield "the card that another has picked up"
    if point := frame["result"] and frame["result"]["turning_point"]:
        yield from _turning_point_faults(point, view.history, seat)
        frame = frame | {"result": frame["result"] | {"turning_point": None}}
    yield from _public_faults(frame, view.history, view.step, seat, hand)


def _turning_point_faults(point, history, seat):
    """It names only what its reader held, or saw on a table, at a turn of their own."""
    then, _ = history.steps[point["step"]]
    if then.turn != seat or not history.lobby.solo:
        yield "a turning point that is not of their own game alone"
    else:
        tables = (table.items + table.zombies for table in then.tables if table)
        yield from _unknown(
            point, {card for cards in (then.hands[seat], *tables) for card in cards}
        )


def _replay_faults(frame, history):
    steps = {board_of(game): number for number, (game, _) in enumerate(history.steps)}
    for step in frame["steps"]:
        if (number := steps.get(board_in(step["board"]))) is None:
            yield "a board of another game"
        else:
            yield from _public_faults(step, history, number, None, [])
    if not history.lobby.match.game.outcome:
        yield "a game that is not over"


def _public_faults(frame, history, step, seat, hand):
    """Beyond what has happened so far, only cards on the tables or in `hand` may be named."""
    lines, facts = _past(history, seat)
    for event in frame["happenings"]:
        if facts.get(_fact(event), step + 1) > step:
            yield f"something that has not happened, {event}"

    def is_public(line):
        return lines.get(line, step + 1) <= step

    tables = (table.items + table.zombies for table in history.steps[step][0].tables if table)
    known = {*hand, *(card for cards in tables for card in cards)}
    told = [event["words"] for event in frame["happenings"]]
    if frame["board"]["discards"] != list(history.steps[step][0].discard):
        yield "a discard pile that is not the one that everyone saw"
    rest = frame | {"happenings": told, "board": frame["board"] | {"discards": None}}
    yield from _unknown(rest, known, is_public)


def _past(history, seat):
    """The first step at which each line could be told, and at which each event happened."""
    if seat not in history.pasts:
        lines, facts = history.pasts[seat] = {}, {}
        for step, (_, events) in enumerate(history.steps):
            for event in events:
                fields = {name: getattr(event, name) for name in event.__slots__}
                if isinstance(event, Won):
                    fields["seat"] = event.outcome.winner
                facts.setdefault(_fact(fields), step)
                for reader in (seat, None):
                    lines.setdefault(tell(event, history.names, ENGLISH, reader), step)
    return history.pasts[seat]


def _fact(fields):
    return *map(fields.get, ("kind", "seat", "card", "target")), tuple(fields.get("cards", ()))


def _unknown(value, known, is_public=lambda line: False):
    for text in _texts(value):
        names, pairs = _cards_in(text)
        if not (names <= known and all(pair & known for pair in pairs)) and not is_public(text):
            yield f"a card that they could not know, in {text!r}"


@lru_cache(20_000)
def _cards_in(text):
    """Those that it names, and for each symbol in it the cards that bear it."""
    symbols = {card.symbol for card in Card if card.symbol in text}
    return (
        {_BY_WORD[word] for word in _A_NAME.findall(text.lower())},
        [{card for card in Card if card.symbol == symbol} for symbol in symbols],
    )


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)


def _undeclared(value, shape):
    """A new field could carry the deck in a form that no search would know."""
    if isinstance(value, list):
        for part in value:
            yield from _undeclared(part, shape)
    elif isinstance(value, dict):
        fields = _fields(shape)
        yield from value.keys() - fields.keys()
        for name, part in value.items():
            if name in fields and isinstance(part, dict | list):
                yield from _undeclared(part, fields[name])


@cache
def _fields(shape):
    if isinstance(shape, TypeAliasType):
        return _fields(shape.__value__)
    if is_typeddict(shape):
        return get_type_hints(shape)
    return {name: kind for inner in get_args(shape) for name, kind in _fields(inner).items()}
