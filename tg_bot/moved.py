"""Old import paths, which keep working. docs/interface.md says what is promised of them."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Where each old module's names are now. One that was split has several heirs.
MOVED: dict[str, tuple[str, ...]] = {
    "tg_bot.handlers.addresses": ("tg_bot.announce.destinations",),
    "tg_bot.handlers.announce": ("tg_bot.announce.changes",),
    "tg_bot.handlers.announce_game": ("tg_bot.announce.notices",),
    "tg_bot.handlers.ask": ("tg_bot.handlers.visit",),
    "tg_bot.handlers.attempts": ("tg_bot.worker.attempts",),
    "tg_bot.handlers.bells": ("tg_bot.service.bells",),
    "tg_bot.handlers.context": ("tg_bot.service.context",),
    "tg_bot.handlers.drawings": ("tg_bot.service.recipes",),
    "tg_bot.handlers.gathering": ("tg_bot.handlers.lobbies", "tg_bot.service.seats"),
    "tg_bot.handlers.groups": ("tg_bot.service.groups", "tg_bot.service.greeting"),
    "tg_bot.handlers.letters": ("tg_bot.worker.letters",),
    "tg_bot.handlers.loops": ("tg_bot.worker.loops",),
    "tg_bot.handlers.people": ("tg_bot.service.people",),
    "tg_bot.handlers.requests": ("tg_bot.handlers.incoming",),
    "tg_bot.handlers.results": ("tg_bot.service.results",),
    "tg_bot.handlers.thinking": ("tg_bot.service.thinking",),
    "tg_bot.handlers.throttle": ("tg_bot.worker.throttle",),
    "tg_bot.handlers.timers": ("tg_bot.service.timers",),
    "tg_bot.screens.welcome": (
        "tg_bot.screens.greetings",
        "tg_bot.screens.choices",
        "tg_bot.handlers.commands",
    ),
}


class _OldModule(ModuleType):
    """Reads and sets each name in the first heir that has it, so that patching one works too."""

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return {name: getattr(heir, name) for name, heir in _heirs_by_name(self).items()}

    def __getattr__(self, name: str) -> object:
        if heir := _heirs_by_name(self).get(name):
            return getattr(heir, name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if heir := _heirs_by_name(self).get(name):
            setattr(heir, name, value)
        else:
            super().__setattr__(name, value)


def _heirs_by_name(old: ModuleType) -> dict[str, ModuleType]:
    heirs = map(import_module, reversed(MOVED[old.__name__]))
    return {name: heir for heir in heirs for name in vars(heir) if not name.startswith("__")}


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def keep_old_paths() -> None:
    sys.meta_path.append(_Finder())
