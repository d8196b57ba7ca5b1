"""The records that this process last read or wrote, so that the same text is parsed only once."""

from collections import OrderedDict
from typing import Any, TypeVar

from tg_bot.store.formats import Kind

T = TypeVar("T")

KEPT = 2_000


class Recent:
    """Redis is still asked every time, and a value is used only if its text is the same."""

    def __init__(self) -> None:
        self._records: OrderedDict[str, tuple[str, Any]] = OrderedDict()

    def read(self, kind: Kind[T], id: object, text: str) -> T:
        known = self._records.get(kind.key(id))
        value: T = known[1] if known and known[0] == text else kind.read(id, text)
        self._keep(kind.key(id), text, value)
        return value

    def write(self, kind: Kind[T], id: object, value: T) -> str:
        text = kind.write(value)
        self._keep(kind.key(id), text, value)
        return text

    def _keep(self, key: str, text: str, value: object) -> None:
        self._records[key] = text, value
        self._records.move_to_end(key)
        if len(self._records) > KEPT:
            self._records.popitem(last=False)
