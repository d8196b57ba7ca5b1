"""Finds the messages in the source, to check `make messages` by.

Babel's extractor misses those inside an f-string on Python 3.11, and silently skips one that is
not a literal. This one reads the syntax tree.
"""

import ast
import re
from pathlib import Path

from babel.messages import Catalog

from tests.support.servers import ROOT

PACKAGE = ROOT / "tg_bot"


class Untranslatable(Exception):
    """A call that no catalogue could serve."""


def extract(package: Path = PACKAGE) -> Catalog:
    """Every message in the order of the source, with the files that use it."""
    template = Catalog()
    plurals: dict[str, tuple[str, ...]] = {}
    for path in sorted(package.rglob("*.py")):
        file = path.relative_to(package).as_posix()
        for call in _calls(path):
            if not (forms := _forms(call, file)):
                continue
            # A catalogue finds a message by its first form alone.
            if plurals.setdefault(forms[0], forms[1:]) != forms[1:]:
                raise Untranslatable(
                    f"{file}:{call.lineno}: {forms[0]!r} has two different plurals"
                )
            template.add(forms if forms[1:] else forms[0], locations=[(file, 0)])
    for path in sorted(package.glob("mini_app/**/*.js")):
        file = path.relative_to(package).as_posix()
        for said in re.findall(r'(?<!function )\bt\((?:"([^"]+)"[,)])?', path.read_text()):
            if not said:
                raise Untranslatable(f"{file}: a message must be a plain string literal")
            template.add(said, locations=[(file, 0)])
    return template


def _calls(path: Path) -> list[ast.Call]:
    nodes = ast.walk(ast.parse(path.read_bytes(), path))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    return sorted(calls, key=lambda call: (call.lineno, call.col_offset))


def _forms(call: ast.Call, file: str) -> tuple[str, ...]:
    """The English forms, or none if the call translates nothing."""
    match call.func:
        case ast.Attribute(owner, "plural") if _is_language(owner):
            count = 2
        case function if _is_language(function):
            count = 1
        case _:
            return ()
    values = (each.value for each in call.args[:count] if isinstance(each, ast.Constant))
    forms = tuple(value for value in values if value and isinstance(value, str))
    if len(forms) < count:
        raise Untranslatable(f"{file}:{call.lineno}: a message must be a plain string literal")
    return forms


def _is_language(node: ast.expr) -> bool:
    """`t`, `ask.t`, `ask.own_t` or `language(code)`."""
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name == "t" or name.endswith("_t")
        case ast.Call(ast.Name("language") | ast.Attribute(_, "language")):
            return True
    return False
