import pytest
from babel.messages.pofile import read_po

from tests.support.messages import PACKAGE, Untranslatable, extract
from tg_bot.locales import update
from tg_bot.locales.update import main

WINS = ("{n} win", "{n} wins")


@pytest.fixture
def folder(tmp_path):
    """The catalogues' folder in a package with one screen."""
    (tmp_path / "locales").mkdir()
    write_screen(tmp_path, 't("Bone")\nt.plural("{n} win", "{n} wins", 2)')
    return tmp_path / "locales"


def write_screen(package, source):
    (package / "screen.py").write_text(source, "utf-8")


def entries(path):
    with path.open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('t("Hello, {name}!", name=name)', ["Hello, {name}!"]),
        ("""f"🚁 {t('Call')} · {votes}" """, ["Call"]),
        ('t("Next: {name}", name=t("You"))', ["Next: {name}", "You"]),
        ('t("One " "line")', ["One line"]),
        ('t.plural("{n} win", "{n} wins", n)', [WINS]),
        ('ask.t("A"); ask.own_t("B"); language(code)("C")', ["A", "B", "C"]),
        ('print("No"); rules.plural("no", "noes", 2)', []),
    ],
)
def test_messages_are_found_wherever_they_stand(tmp_path, source, found):
    write_screen(tmp_path, source)
    assert [message.id for message in extract(tmp_path) if message.id] == found


@pytest.mark.parametrize(
    "call",
    ["t(words)", 't(f"Hi, {name}")', 't("a" + b)', 't("a" if x else "b")', 't.plural("a", b, 2)'],
)
def test_a_message_that_is_not_a_literal_is_refused(tmp_path, call):
    write_screen(tmp_path, f"\n{call}")
    with pytest.raises(Untranslatable, match=r"screen\.py:2: .* literal"):
        extract(tmp_path)


def test_a_message_cannot_be_both_plain_and_plural(tmp_path):
    write_screen(tmp_path, 't("{n} win", n=1)\nt.plural("{n} win", "{n} wins", 2)')
    with pytest.raises(Untranslatable, match="plurals"):
        extract(tmp_path)


@pytest.mark.parametrize(
    ("tag", "file", "forms"), [("pl", "pl.po", 3), ("ja", "ja.po", 1), ("de-ch", "de_CH.po", 2)]
)
def test_a_new_catalogue_has_its_languages_plural_forms(folder, capsys, tag, file, forms):
    main([tag], folder)
    assert entries(folder / file) == {"Bone": "", WINS: ("",) * forms}
    assert capsys.readouterr().out == f"{file}: 2 of 2 to translate\n"


def test_an_update_adds_and_drops_messages_and_keeps_the_translators_work(folder):
    main(["pl"], folder)
    path = folder / "pl.po"
    edit(path, 'msgid "Bone"\nmsgstr ""', '# Not a die.\nmsgid "Bone"\nmsgstr "Kość"')
    edit(path, "# Polish", "# Checked. Polish")
    write_screen(folder.parent, 't("Bone")\nt("Bones")')

    main(["pl"], folder)

    assert entries(path) == {"Bone": "Kość", "Bones": ""}
    text = path.read_text("utf-8")
    assert text.startswith("# Checked. Polish")
    assert "# Not a die." in text
    assert "{n} win" not in text


def test_moving_a_message_down_its_file_changes_no_catalogue(folder):
    main(["pl"], folder)
    before = (folder / "pl.po").read_bytes()
    edit(folder.parent / "screen.py", 't("Bone")', '\n\nt("Bone")')
    main([], folder)
    assert (folder / "pl.po").read_bytes() == before


@pytest.mark.parametrize("tag", ["en", "xx", "French", "../fr"])
def test_a_code_that_is_no_new_language_starts_nothing(folder, tag):
    with pytest.raises(SystemExit, match=r"English|not a language code"):
        main([tag], folder)
    assert list(folder.iterdir()) == []


def test_a_mistyped_catalogue_is_named_and_left_as_it_is(folder):
    main(["pl"], folder)
    edit(folder / "pl.po", 'msgid "Bone"\nmsgstr ""', 'msgid "Bone"\nmsgtsr "Kość"')
    before = (folder / "pl.po").read_bytes()
    with pytest.raises(SystemExit, match=r"pl\.po cannot be read"):
        main([], folder)
    assert (folder / "pl.po").read_bytes() == before


@pytest.mark.slow
def test_babel_finds_every_message():
    """It misses one inside an f-string on Python 3.11, or behind a new name for `t`."""
    assert {one.id for one in update.extract(PACKAGE)} == {one.id for one in extract()}
