"""Games set up with just the cards that a story needs."""

from core import Card, Game, HouseRules, Table

# Items and zombies with no pair between them, to fill a table without cancelling anything.
FOUR_ITEMS = (Card.BAT, Card.FLASHLIGHT, Card.EXTINGUISHER, Card.TICKET)
FOUR_ZOMBIES = (Card.RAT, Card.ROCKER, Card.DOCTOR, Card.PIGEON)

# A table of a player who has become a zombie.
ZOMBIE = None


def table(*cards):
    return Table(
        items=tuple(card for card in cards if not card.is_zombie),
        zombies=tuple(card for card in cards if card.is_zombie),
    )


def position(*hand, tables=None, hands=None, deck=(Card.BOUQUET,) * 20, players=3, **more):
    """Seat 0 is on turn, has drawn and holds `hand`. `deck` is listed from the top.

    `tables` and `hands` map seats to what they have. Any other table is empty, and any other
    survivor holds the cockroaches, so that the turn passes on quietly.
    """
    tables = tuple((tables or {}).get(seat, Table()) for seat in range(players))
    given = {0: hand, **(hands or {})}
    hands = tuple(
        tuple(given.get(seat, () if tables[seat] is ZOMBIE else (Card.COCKROACHES,)))
        for seat in range(players)
    )
    fields = {"seed": 1, "rules": HouseRules(), "first": 0, "turn": 0, **more}
    return Game(hands=hands, tables=tables, deck=tuple(reversed(deck)), **fields)
