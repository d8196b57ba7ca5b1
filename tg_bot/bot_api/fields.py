"""Telegram's JSON, read field by field.

Fields come and go between versions of the Bot API, and the library's objects refuse a whole update
for one that is missing, even from a part that we never look at.
"""

from typing import Any


class Fields:
    """One JSON object. A field that is missing reads as empty."""

    __slots__ = ("_values",)

    def __init__(self, values: object) -> None:
        self._values: dict[str, Any] = values if isinstance(values, dict) else {}

    def __bool__(self) -> bool:
        return bool(self._values)

    def has(self, *names: str) -> bool:
        """Any of them."""
        return any(self._values.get(name) is not None for name in names)

    def part(self, name: str) -> "Fields":
        return Fields(self._values.get(name))

    def parts(self, name: str) -> list["Fields"]:
        return each(self._values.get(name))

    def text(self, name: str) -> str:
        value = self._values.get(name)
        if not isinstance(value, str | None):
            # Read as empty, it could be a lost command. This way it is set aside and logged.
            raise TypeError(f"{name} is not text")
        return value or ""

    def number(self, name: str) -> int:
        value = self._values.get(name)
        return value if type(value) is int else 0

    def flag(self, name: str, default: bool = False) -> bool:
        value = self._values.get(name)
        return value if isinstance(value, bool) else default


def each(values: object) -> list[Fields]:
    """The objects of a list, or of a keyboard's list of lists."""
    if isinstance(values, list):
        return [one for value in values for one in each(value)]
    return [Fields(values)] if isinstance(values, dict) else []
