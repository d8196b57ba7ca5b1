"""A record as text: `{"format": 1, "data": {...}}`, and the way up from older formats."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")

# Takes the name of a record's kind and its data, and returns the data one format later.
Migration = Callable[[str, Any], Any]


def _date_the_vote_to_end(kind: str, data: Any) -> Any:
    """Format 2 lets such a vote lapse, so one that is open counts from the last change."""
    lobby = data["lobby"] if kind == "log" else data
    if (match := lobby["match"]) and match["end_votes"]:
        began = {"clock": lobby["touched"]["clock"], "turn_number": match["game"]["turns_taken"]}
        match["end_vote_began"] = began
    return data


def unchanged(kind: str, data: Any) -> Any:
    """For a format that only adds to a kind, or leaves it alone."""
    return data


# To change a format, append its migration here and add fixtures: docs/interface.md has the steps.
MIGRATIONS: tuple[Migration, ...] = (_date_the_vote_to_end, *[unchanged] * 9)
FORMAT = len(MIGRATIONS) + 1
ONLY_ADDED_TO = (unchanged,) * len(MIGRATIONS)


class Corrupt(Exception):
    """A record that cannot be read. The message never quotes it, since it may hold a hand."""

    def __init__(self, kind: str, id: object, text: str, reason: str) -> None:
        super().__init__(reason)
        self.kind, self.id, self.text = kind, str(id), text


class NewerFormat(Exception):
    """A later release wrote this. It is left as it is, for that release to handle."""


@dataclass(frozen=True)
class Kind(Generic[T]):
    name: str
    shape: type[T]
    seconds: int | None = None  # how long it is kept; None is for ever
    is_sound: Callable[[T], bool] = lambda _: True
    migrations: Sequence[Migration] = ()  # none for a kind that no format has changed

    def key(self, id: object) -> str:
        return f"{self.name}:{id}"

    def write(self, value: T) -> str:
        return f"{self._opening}{self._adapter.dump_json(value, by_alias=True).decode()}}}"

    def read(self, id: object, text: str) -> T:
        try:
            value = self._adapter.validate_json(self._current_data(id, text))
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"]))
            raise Corrupt(self.name, id, text, f"bad {where or 'JSON'}") from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Corrupt(self.name, id, text, "not a record") from None
        if not self.is_sound(value):
            raise Corrupt(self.name, id, text, "its parts do not add up")
        return value

    def _current_data(self, id: object, text: str) -> str:
        if text.startswith(self._opening):
            return text[len(self._opening) : -1]
        record = json.loads(text)
        version = record["format"]
        if version > len(self.migrations) + 1:
            raise NewerFormat(f"{self.key(id)} has format {version}: upgrade the bot")
        if version < 1:
            raise ValueError(version)
        data = record["data"]
        for migrate in self.migrations[version - 1 :]:
            data = migrate(self.name, data)
        return json.dumps(data)

    @cached_property
    def _opening(self) -> str:
        return f'{{"format":{len(self.migrations) + 1},"data":'

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.shape)
