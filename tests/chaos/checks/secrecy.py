"""No hand is ever shown to anyone but its owner."""

import re

from core import Card
from tests.chaos.checks.evidence import ENGLISH
from tg_bot.screens.cards import card_label, card_name
from tg_bot.screens.events import tell

CARDS = {card_label(card, ENGLISH): card for card in Card}
A_CARD = re.compile("|".join(map(re.escape, CARDS)))
BY_NAME = {card_name(card, ENGLISH): card for card in Card}
IN_A_MOVE = re.compile(rf"\b(?:lays? down|sends?|gives?|draws)(?: you)? the ({'|'.join(BY_NAME)})")


def no_hand_leaks(evidence):
    return leaks(evidence.histories, list(_all_that_was_read(evidence)))


def pictures_show_the_cards_on_offer(evidence):
    """So the hands that `no_hand_leaks` reads off pictures are really there to be read."""
    for message, versions in evidence.seen.items():
        for version in (one for one in versions if one.has_picture):
            offered = {CARDS[label] for b in version.buttons for label in A_CARD.findall(b.text)}
            if not offered <= set(version.pictured):
                yield f"offers {offered} below a picture of {version.pictured}: {message}"


def leaks(histories, readings):
    """Beyond what happened in the open, a text names only cards that its reader held at once."""
    readers = {reader for reader, _ in readings}
    public = {reader: set(_public_lines(histories, reader)) for reader in readers}
    hands = {reader: set(_hands(histories, reader)) for reader in readers}
    for reader, text in readings:
        lines = (line.removeprefix("Last move: ") for line in text.splitlines())
        rest = "\n".join(line for line in lines if line not in public[reader])
        named = {*map(CARDS.get, A_CARD.findall(rest)), *map(BY_NAME.get, IN_A_MOVE.findall(rest))}
        if named and not any(named <= hand for hand in hands[reader]):
            yield f"chat {reader} was shown cards that are not its own: {text!r}"


def _all_that_was_read(evidence):
    for message, versions in evidence.seen.items():
        for version in versions:
            labels = (button.text for button in version.buttons)
            pictured = (card_label(card, ENGLISH) for card in version.pictured)
            yield message.chat.id, "\n".join((version.text, *labels, *pictured))
    for tap in evidence.party.players.taps:
        if tap.query.text:
            yield tap.person.id, tap.query.text


def _public_lines(histories, reader):
    for history in histories:
        seat = history.lobby.match.seat_of(reader)
        for event in {event for _, events in history.steps for event in events}:
            yield tell(event, history.names, ENGLISH, seat)
            yield tell(event, history.names, ENGLISH)  # as a board has it


def _hands(histories, reader):
    for history in histories:
        if (seat := history.lobby.match.seat_of(reader)) is not None:
            yield from (frozenset(state.hands[seat]) for state, _ in history.steps)
