"""A move is told as a sentence."""

from itertools import product

import pytest

from core import Card
from core.events import Played
from tg_bot.locales import codes, language
from tg_bot.screens.cards import card_as_object
from tg_bot.screens.events import tell

NAMES = ["Мама", "Папа"]


@pytest.mark.parametrize(
    ("card", "target", "cancels", "me", "sentence"),
    [
        (Card.RAT, 1, True, None, "Мама насылает Крысу, и Папа теряет Сыр"),
        (Card.RAT, 1, True, 1, "Мама насылает Крысу, и вы теряете Сыр"),
        (Card.DOG, 1, False, None, "Мама насылает зомби, и Папа встречает Пса"),
        (Card.DOG, 1, False, 1, "Мама насылает на вас Пса"),
        (Card.BAT, 0, False, 0, "Вы выкладываете Биту"),
        (Card.BAT, 0, True, None, "Мама выкладывает Биту и прогоняет Соседа"),
        (Card.BOUQUET, 1, True, None, "Мама дарит Букет, и Папа прогоняет Невесту"),
    ],
)
def test_russian_declines_the_cards_and_never_a_name(card, target, cancels, me, sentence):
    assert tell(Played(0, card, target, cancels), NAMES, language("ru"), me) == sentence


@pytest.mark.parametrize("code", codes())
def test_every_move_names_its_people_and_cards_in_words_alone(code):
    t, told = language(code), set()
    moves = [
        Played(0, card, target, cancels)
        for card, target, cancels in product(Card, (0, 1), (False, True))
        if (card.opposite or not cancels) and (target or not card.is_zombie)
    ]
    for move in moves:
        for me in {None, move.seat, move.target}:
            sentence = tell(move, NAMES, t, me)
            parts = [NAMES[seat] for seat in {move.seat, move.target} - {me}]
            parts += [card_as_object(move.card, t)]
            parts += [card_as_object(move.card.opposite, t)] if move.cancelled else []
            assert all(part in sentence for part in parts), sentence
            assert all(char.isalpha() or char in " ," for char in sentence), sentence
            assert sentence not in told
            told.add(sentence)
