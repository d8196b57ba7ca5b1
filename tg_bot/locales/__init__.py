"""Languages. The code is written in English; every `<code>.po` in this folder is one more.

Messages are plain text, so no translation can break a message's markup.
"""

from functools import cache, lru_cache
from gettext import c2py
from importlib.resources import files

from babel import Locale
from babel.messages.pofile import read_po
from markupsafe import Markup, escape

ENGLISH = "en"


class Language:
    """Call it to translate: `t("Hello, {name}!", name=name)`."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._forms: dict[str, tuple[str, ...]] = {}
        self._form_for = c2py("n != 1")
        if code != ENGLISH:
            self._load()

    def __call__(self, message: str, /, **values: object) -> str:
        return _fill(self._forms.get(message, (message,))[0], values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form that suits the number, which is also the value of `{n}`."""
        forms = self._forms.get(one)
        template = forms[self._form_for(n)] if forms else (one if n == 1 else many)
        return _fill(template, {"n": n, **values})

    def _load(self) -> None:
        with files(__name__).joinpath(f"{self.code}.po").open("rb") as file:
            catalogue = read_po(file, locale=self.code)
        self._form_for = c2py(catalogue.plural_expr)
        for message in catalogue:
            key = message.id if isinstance(message.id, str) else message.id[0]
            text = message.string or ""
            forms = (text,) if isinstance(text, str) else tuple(text)
            if key and all(forms) and not message.fuzzy:
                self._forms[key] = forms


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


@lru_cache(maxsize=256)
def language(tag: str | None) -> Language:
    return _language(closest(tag))


@cache
def _language(code: str) -> Language:
    return Language(code)


@cache
def own_name(code: str) -> str:
    """What a language's speakers call it."""
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]
