"""Run from a release's checkout, this prints its public interface, a name a line."""

import ast
import dataclasses
import inspect
import re
import sys
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from pathlib import Path

PACKAGES = ("core", "tg_bot")
NAMED_IN_THE_DOCS = {("tg_bot.store.formats", "MIGRATIONS")}


def shape(thing):
    """Its arguments and result if it has them, its value if it is a member, or else nothing."""
    if isinstance(thing, Enum):
        return f" = {thing.value!r}"
    is_ours = getattr(thing, "__module__", "").startswith(PACKAGES)
    is_enum = inspect.isclass(thing) and issubclass(thing, Enum)
    if is_enum or not (is_ours and (inspect.isroutine(thing) or inspect.isclass(thing))):
        return ""
    try:
        signature = inspect.signature(thing)
    except ValueError:  # an exception with no arguments of its own
        return ""
    arguments = [
        argument.replace(annotation=argument.empty, default=_default(argument.default))
        for argument in signature.parameters.values()
    ]
    text = str(inspect.Signature(arguments))
    if inspect.isclass(thing) or signature.return_annotation is signature.empty:
        return text
    result = re.sub(r"\w+\.|'", "", inspect.formatannotation(signature.return_annotation))
    return f"{text} -> {'async ' * inspect.iscoroutinefunction(thing)}{result}"


def _default(value):
    is_plain = value is inspect.Parameter.empty or type(value) in (
        bool,
        int,
        float,
        str,
        type(None),
    )
    return value if is_plain or value == () else ...


def public_names(root) -> set[tuple[str, str]]:
    names = set(NAMED_IN_THE_DOCS)
    for path in (path for package in PACKAGES for path in (root / package).rglob("*.py")):
        module = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if module.startswith("core"):
            names |= {(module, name) for name in _defined_in(path) if not name.startswith("_")}
        if "__all__" in _defined_in(path):
            names |= {(module, name) for name in import_module(module).__all__}
    for path in (*(root / "tests").rglob("*.py"), *(root / "bench").rglob("*.py")):
        names |= set(_used_by(path))
    return names


def _defined_in(path) -> Iterator[str]:
    for node in ast.parse(path.read_text("utf-8")).body:
        if hasattr(node, "name"):
            yield node.name
        for target in getattr(node, "targets", None) or [getattr(node, "target", None)]:
            yield from (name.id for name in ast.walk(target or ast.Pass()) if hasattr(name, "id"))


def _used_by(path) -> Iterator[tuple[str, str]]:
    """What it imports, what it takes from an imported module, and what it patches by name."""
    nodes, modules = list(ast.walk(ast.parse(path.read_text("utf-8")))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith(PACKAGES):
            for alias in node.names:
                try:
                    import_module(f"{node.module}.{alias.name}")
                    modules[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                except ModuleNotFoundError:
                    yield node.module, alias.name
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(id), name) if id in modules:
                if hasattr(import_module(modules[id]), name) and not name.startswith("__"):
                    yield modules[id], name
            case ast.Call(ast.Attribute(attr="setattr"), [ast.Constant(str(target)), _]):
                if target.startswith(PACKAGES):
                    yield tuple(target.rsplit(".", 1))
            case ast.Call(ast.Attribute(attr="setattr"), [ast.Name(id), ast.Constant(name), _]):
                if id in modules:
                    yield modules[id], name


def lines(root) -> Iterator[str]:
    described = set()
    for module, name in sorted(public_names(root)):
        thing = getattr(import_module(module), name)
        yield f"{module}:{name}{shape(thing)}"
        if inspect.isclass(thing) and thing.__module__.startswith(PACKAGES):
            for member in () if thing in described else _members(thing):
                yield f"{module}:{name}.{member}{shape(getattr(thing, member))}"
            described.add(thing)


def _members(kind) -> list[str]:
    """Without a dataclass's fields, which its arguments give."""
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = vars(kind).keys() - {field.name for field in fields}
    return sorted(name for name in names if not name.startswith("_"))


if __name__ == "__main__":
    sys.path.insert(0, str(Path.cwd()))
    sys.stdout.writelines(f"{line}\n" for line in lines(Path.cwd()))
