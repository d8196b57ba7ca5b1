import shutil
import subprocess
import sys

import pytest

from tests.support.driver import texts
from tg_bot.locales import closest, codes, language, own_name
from tg_bot.locales.update import FOLDER
from tg_bot.screens.layout import bold, screen

RUSSIAN = language("ru")

POLISH = r"""
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 ? 1 : 2;\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "Bone"
msgstr "Kość"

msgid "Dog"
msgstr ""

#, fuzzy
msgid "Rat"
msgstr "Mysz"

msgid "{n} game"
msgid_plural "{n} games"
msgstr[0] "{n} gra"
msgstr[1] "{n} gry"
msgstr[2] "{n} gier"
"""


@pytest.mark.parametrize(
    ("n", "words"),
    [(1, "1 победа"), (2, "2 победы"), (5, "5 побед"), (11, "11 побед"), (21, "21 победа")],
)
def test_russian_has_three_plural_forms(n, words):
    assert RUSSIAN.plural("{n} win", "{n} wins", n) == words


@pytest.mark.parametrize(("n", "words"), [(0, "0 wins"), (1, "1 win"), (21, "21 wins")])
def test_english_has_two(n, words):
    assert language("en").plural("{n} win", "{n} wins", n) == words


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("ru", "ru"),
        ("pt-br", "pt"),
        ("es-419", "es"),
        ("DE_at", "de"),
        ("en-GB", "en"),
        ("tlh", "en"),
        ("../ru", "en"),
        ("", "en"),
        (None, "en"),
    ],
)
def test_a_telegram_tag_gets_the_closest_language(tag, code):
    assert closest(tag) == code


def test_english_comes_first_and_each_language_goes_by_its_own_name():
    assert codes()[0] == "en"
    assert {"Русский", "Українська", "Español", "Português", "Deutsch"} <= {*map(own_name, codes())}


@pytest.mark.slow
def test_a_new_catalogue_needs_no_code_and_its_gaps_show_in_english(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "copied_locales")
    (folder / "pl.po").write_text(POLISH, "utf-8")
    script = (
        "from copied_locales import codes, language; t = language('pl-PL');"
        "print('pl' in codes(), t('Bone'), t('Dog'), t('Rat'), t('Chef'),"
        " t.plural('{n} game', '{n} games', 5))"
    )
    command = [sys.executable, "-X", "utf8", "-c", script]
    said = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert said.strip() == "True Kość Dog Rat Chef 5 gier"


@pytest.mark.parametrize("code", codes())
def test_a_name_with_markup_stays_text(code):
    line = language(code)("{name} turns into a zombie!", name="<b>A&B</b> {n}")
    assert "&lt;b&gt;A&amp;B&lt;/b&gt; {n}" in screen(line).html


def test_a_name_stays_text_beside_a_value_that_is_markup():
    line = RUSSIAN("{name} lays down {card}", name="<i>", card=bold("Кость"))
    assert screen(line).html == "&lt;i&gt; выкладывает <b>Кость</b>"


@pytest.mark.slow
async def test_a_russian_family_sees_no_english_from_lobby_to_winner(play):
    people = await play.people(3, names=("Аня", "Боря", "Вера"), language="ru")
    group = await play.group(people, title="Семья")
    await play.gather(group, people)
    await play.tap(people[0], group, "▶️")
    await play.play_out(people)

    chats = [group, *(person.chat for person in people)]
    shown = [text for chat in chats for text in texts(chat)]
    shown += [b.text for chat in chats for message in chat.messages for b in message.buttons]
    assert any("побеждает!" in text for text in texts(group))
    assert [text for text in shown if any("a" <= letter <= "z" for letter in text)] == []
