"""No hand is ever shown to anyone but its owner."""

import re

from core import Card
from tests.chaos.checks.evidence import ENGLISH
from tg_bot.screens.cards import card_label
from tg_bot.screens.events import tell

CARDS = {card_label(card, ENGLISH): card for card in Card}
A_CARD = re.compile("|".join(map(re.escape, CARDS)))


def no_hand_leaks(evidence):
    return leaks(evidence.histories, list(_all_that_was_read(evidence)))


def pictures_show_the_cards_on_offer(evidence):
    """So the hands that `no_hand_leaks` reads off pictures are really there to be read."""
    for message, sightings in evidence.seen.items():
        for sighting in (one for one in sightings if one.has_picture):
            offered = {CARDS[label] for b in sighting.buttons for label in A_CARD.findall(b.text)}
            if not offered <= set(sighting.pictured):
                yield f"offers {offered} below a picture of {sighting.pictured}: {message}"


def leaks(histories, readings):
    """Beyond what happened in the open, a text names only cards that its reader held at once."""
    readers = {reader for reader, _ in readings}
    public = {reader: set(_public_lines(histories, reader)) for reader in readers}
    hands = {reader: set(_hands(histories, reader)) for reader in readers}
    for reader, text in readings:
        lines = (line for line in text.splitlines() if line not in public[reader])
        named = {CARDS[label] for line in lines for label in A_CARD.findall(line)}
        if named and not any(named <= hand for hand in hands[reader]):
            yield f"chat {reader} was shown cards that are not its own: {text!r}"


def _all_that_was_read(evidence):
    for message, sightings in evidence.seen.items():
        for sighting in sightings:
            labels = (button.text for button in sighting.buttons)
            pictured = (card_label(card, ENGLISH) for card in sighting.pictured)
            yield message.chat.id, "\n".join((sighting.text, *labels, *pictured))
    for touch in evidence.party.players.touches:
        if touch.tap.text:
            yield touch.person.id, touch.tap.text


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
