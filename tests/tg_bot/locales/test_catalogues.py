"""What every catalogue must satisfy. `make messages` mends a missing or unused message."""

import re
from gettext import c2py
from string import Formatter

import pytest
import regex
from babel.messages.pofile import read_po

from core import Card
from core.lobby import Why
from tests.support.messages import extract
from tg_bot.app import ROUTES
from tg_bot.locales import ENGLISH, codes, language
from tg_bot.locales.update import FOLDER
from tg_bot.screens import answers, greetings
from tg_bot.screens.cards import card_label, card_name
from tg_bot.screens.names import computer_name
from tg_bot.screens.pictures.text.fonts import face_for
from tg_bot.screens.pictures.text.runs import characters

EMOJI_OR_COMMAND = regex.compile(r"\p{Extended_Pictographic}|(?<!\w)/[a-z]+")


@pytest.fixture(scope="module")
def source():
    """Fails if the message in some call of `t` is not a literal."""
    return extract()


@pytest.fixture(scope="module", params=[code for code in codes() if code != ENGLISH])
def catalogue(request):
    with (FOLDER / f"{request.param}.po").open("rb") as file:
        return read_po(file, locale=request.param, abort_invalid=True)


@pytest.fixture(params=codes())
def t(request):
    return language(request.param)


def messages(catalogue):
    return [message for message in catalogue if message.id]


def ids(catalogue):
    return {forms(message.id) for message in messages(catalogue)}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def translations(catalogue):
    """Each translated form, beside its English."""
    return [(forms(m.id)[-1], form) for m in messages(catalogue) for form in forms(m.string)]


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def signs(text):
    return sorted(EMOJI_OR_COMMAND.findall(text))


def length(text):
    """As Telegram counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def test_no_message_is_missing(catalogue, source):
    assert ids(source) - ids(catalogue) == set()


def test_no_message_is_unused(catalogue, source):
    assert ids(catalogue) - ids(source) == set()
    assert not catalogue.obsolete


def test_no_translation_is_empty(catalogue):
    assert [english for english, text in translations(catalogue) if not text.strip()] == []


def test_no_translation_is_fuzzy(catalogue):
    assert [message.id for message in messages(catalogue) if message.fuzzy] == []


def test_placeholders_are_the_same_as_in_english(catalogue):
    pairs = translations(catalogue)
    assert [text for english, text in pairs if placeholders(text) != placeholders(english)] == []


def test_emoji_and_commands_are_the_same_as_in_english(catalogue):
    assert [
        text for english, text in translations(catalogue) if signs(text) != signs(english)
    ] == []


def test_every_plural_has_as_many_forms_as_the_rule(catalogue):
    # Counted in the file, because Babel pads or cuts the forms as it reads them.
    entries = (FOLDER / f"{catalogue.locale}.po").read_text("utf-8").split("\nmsgid ")
    plurals = [entry for entry in entries if "\nmsgid_plural " in entry]
    assert [entry for entry in plurals if entry.count("\nmsgstr[") != catalogue.num_plurals] == []


def test_the_plural_rule_picks_a_form_that_exists(catalogue):
    assert set(map(c2py(catalogue.plural_expr), range(200))) <= set(range(catalogue.num_plurals))


def test_the_fonts_have_every_letter_that_pictures_show(catalogue, source):
    drawn = [
        form
        for message in messages(source)
        if any("pictures/" in file or file.endswith("/cards.py") for file, _ in message.locations)
        if message.id in catalogue
        for form in forms(catalogue[message.id].string)
    ]
    assert drawn
    assert {letter for letter in characters(" ".join(drawn)) if not face_for(letter)} == set()


def test_the_answer_to_a_tap_fits(t):
    handlers = re.compile(r"actions/|chat/|features/(?!privacy).*/handlers|features/preferences")
    toasts = (one.id for one in extract() if any(handlers.match(file) for file, _ in one.locations))
    said = [t(words) for words in toasts if words]
    assert t("Your vote is counted.") in said
    said += [answers.refusal(why, t) for why in Why]
    assert [text for text in said if length(text) > 200] == []


def test_the_longest_hand_fits_in_its_pop_up(t):
    longest = max((card_label(card, t) for card in Card), key=length)
    assert length("\n".join([longest] * 5)) <= 200


def test_the_menus_and_descriptions_fit(t):
    meanings = [*ROUTES.commands.menu(True, t).values(), *ROUTES.commands.menu(False, t).values()]
    assert [text for text in meanings if length(text) > 256] == []
    assert length(greetings.short_description(t)) <= 120
    assert length(greetings.description(t)) <= 512


def test_no_two_cards_or_computers_share_a_name(t):
    names = [card_name(card, t) for card in Card] + [computer_name(-n, t) for n in range(1, 8)]
    assert len(set(names)) == len(names)
