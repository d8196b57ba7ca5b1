"""Old import paths, which keep working. docs/interface.md says what is promised of them."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Where each old module's names are now. One that was split has several heirs.
MOVED: dict[str, tuple[str, ...]] = {
    "tg_bot.handlers.addresses": ("tg_bot.announce.destinations",),
    "tg_bot.handlers.announce": ("tg_bot.announce.changes",),
    "tg_bot.handlers.announce_game": ("tg_bot.announce.game",),
    "tg_bot.handlers.ask": ("tg_bot.handlers.visit",),
    "tg_bot.handlers.attempts": ("tg_bot.worker.attempts",),
    "tg_bot.handlers.bells": ("tg_bot.service.bells",),
    "tg_bot.handlers.context": ("tg_bot.service.context",),
    "tg_bot.handlers.drawings": ("tg_bot.service.recipes",),
    "tg_bot.handlers.gathering": ("tg_bot.handlers.lobbies",),
    "tg_bot.handlers.groups": ("tg_bot.service.groups",),
    "tg_bot.handlers.letters": ("tg_bot.worker.letters",),
    "tg_bot.handlers.loops": ("tg_bot.worker.loops",),
    "tg_bot.handlers.people": ("tg_bot.service.people",),
    "tg_bot.handlers.requests": ("tg_bot.handlers.incoming",),
    "tg_bot.handlers.results": ("tg_bot.service.results",),
    "tg_bot.handlers.thinking": ("tg_bot.service.thinking",),
    "tg_bot.handlers.throttle": ("tg_bot.worker.throttle",),
    "tg_bot.handlers.timers": ("tg_bot.service.timers",),
    "tg_bot.screens.welcome": ("tg_bot.screens.greetings",),
}


class _OldModule(ModuleType):
    """Reads and sets each name in the first heir that has it."""

    def __getattr__(self, name: str) -> object:
        return getattr(self._heir_with(name), name)

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__"):
            super().__setattr__(name, value)
        else:
            setattr(self._heir_with(name), name, value)

    def _heir_with(self, name: str) -> ModuleType:
        for heir in map(import_module, MOVED[self.__name__]):
            if not name.startswith("__") and hasattr(heir, name):
                return heir
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def keep_old_paths() -> None:
    sys.meta_path.append(_Finder())
