"""Brings every catalogue in line with the source: `python -m tg_bot.locales.update [NEW_CODE]`."""

import sys
from argparse import ArgumentParser
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import PoFileError, read_po, write_po

from tg_bot.locales import ENGLISH, own_name

FOLDER = Path(__file__).parent

_CALLS = {"t": None, "own_t": None, "answer_t": None, "plural": (1, 2)}
_SOURCES = [("**.py", "python"), ("mini_app/**.js", "javascript")]
# `pybabel init` and `update` would write a header with dates and stand-in addresses.
_HEADER = r"""{comment}
msgid ""
msgstr ""
"Language: {code}\n"
"Plural-Forms: {plural_forms}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def extract(package: Path) -> Catalog:
    template = Catalog()
    for file, _, message, _, _ in extract_from_dir(package, _SOURCES, keywords=_CALLS):
        template.add(message, locations=[(file, 0)])
    return template


def start(tag: str, folder: Path) -> None:
    """An empty catalogue with the language's plural rule. One that exists is left as it is."""
    try:
        locale = Locale.parse(tag.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{tag!r} is not a language code such as fr or pt_BR")
    code = str(locale)
    if code == ENGLISH:
        sys.exit("English is in the source and needs no catalogue")
    path = folder / f"{code}.po"
    if not path.exists():
        comment = f"# {locale.english_name} ({own_name(code)}). See docs/translating.md."
        path.write_bytes(_render(Catalog(locale, header_comment=comment), code))


def update(path: Path, template: Catalog) -> int:
    """Returns the number of messages that still need a translation."""
    try:
        # Babel would skip a mistyped line, and writing the file back would then lose it.
        catalogue = read_po(BytesIO(path.read_bytes()), locale=path.stem, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        sys.exit(f"{path.name} cannot be read: {error}")
    # A guess from a similar message would have to be checked word by word anyway.
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Babel guesses these from the text, differently from one version to the next.
        message.flags &= {"fuzzy"}
    path.write_bytes(_render(catalogue, path.stem))
    return sum(
        m.fuzzy or not m.string or (m.pluralizable and "" in m.string) for m in catalogue if m.id
    )


def main(arguments: list[str] | None = None, folder: Path = FOLDER) -> None:
    parser = ArgumentParser("python -m tg_bot.locales.update", description=__doc__)
    parser.add_argument("new", nargs="?", metavar="NEW_CODE", help="start this language, e.g. fr")
    new = parser.parse_args(arguments).new
    template = extract(folder.parent)
    if new:
        start(new, folder)
    for path in sorted(folder.glob("*.po")):
        print(f"{path.name}: {update(path, template)} of {len(template)} to translate")


def _render(catalogue: Catalog, code: str) -> bytes:
    header = _HEADER.format(
        comment=catalogue.header_comment, code=code, plural_forms=catalogue.plural_forms
    )
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    return (header.encode() + body.getvalue()).rstrip() + b"\n"


if __name__ == "__main__":
    main()
