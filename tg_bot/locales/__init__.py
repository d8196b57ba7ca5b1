"""Languages. The code is written in English; every `<code>.po` in this folder is one more.

Messages are plain text, so no translation can break a message's markup.
"""

from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from markupsafe import Markup, escape

ENGLISH = "en"


class Language:
    """Call it to translate: `t("Hello, {name}!", name=name)`."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.catalogue = NullTranslations() if code == ENGLISH else _compiled(code)

    def __call__(self, message: str, /, **values: object) -> str:
        return _fill(self.catalogue.gettext(message), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form that suits the number, which is also the value of `{n}`."""
        return _fill(self.catalogue.ngettext(one, many, n), {"n": n, **values})


def _compiled(code: str) -> GNUTranslations:
    """In memory, so that an edited `.po` needs no build step."""
    compiled = BytesIO()
    with files(__name__).joinpath(f"{code}.po").open("rb") as file:
        write_mo(compiled, read_po(file, locale=code))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _fill(template: str, values: dict[str, object]) -> str:
    if not values and "{" not in template:
        return template
    # One value that is markup, such as a mention, makes the result markup and escapes the rest.
    if any(isinstance(value, Markup) for value in values.values()):
        return escape(template).format(**values)
    return template.format(**values)


@cache
def codes() -> tuple[str, ...]:
    names = (file.name for file in files(__name__).iterdir())
    return (ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po")))


def closest(tag: str | None) -> str:
    """The code of ours that serves a Telegram language tag such as `pt-br`."""
    code = (tag or "").lower().replace("-", "_")
    known = {ours.lower(): ours for ours in codes()}
    return known.get(code) or known.get(code.partition("_")[0], ENGLISH)


_language = cache(Language)


@lru_cache(maxsize=256)
def language(tag: str | None) -> Language:
    return _language(closest(tag))


@cache
def own_name(code: str) -> str:
    """What a language's speakers call it."""
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]
