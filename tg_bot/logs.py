"""One line for each event, with named fields, and never a secret or a hand."""

import json
import logging
import re
import sys
import traceback
from datetime import UTC, datetime

_STANDARD_FIELDS = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}
_TOKEN = re.compile(r"(?<=\d)(:|%3A)[A-Za-z0-9_-]{30,}")
# Python and the system word these, and quote no value. A KeyError, say, may quote a hand.
_PLAINLY_WORDED = frozenset(
    {
        *(AttributeError, NameError, UnboundLocalError, ImportError, ModuleNotFoundError),
        *(IndexError, ZeroDivisionError, OverflowError, RecursionError, MemoryError),
        *(OSError, FileNotFoundError, PermissionError, TimeoutError, BrokenPipeError),
        *(ConnectionRefusedError, ConnectionResetError),
    }
)


class _Formatter(logging.Formatter):
    def __init__(self, as_json: bool, token: str | None) -> None:
        super().__init__()
        self._as_json, self._token = as_json, token

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC)
        fields = {name: v for name, v in vars(record).items() if name not in _STANDARD_FIELDS}
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            fields["error"] = type(error).__name__
            if type(error) in _PLAINLY_WORDED:  # a subclass words its own
                fields["error_message"] = str(error)
            fields["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        level, message = record.levelname.lower(), record.getMessage()
        if self._as_json:
            head = {"time": at.isoformat(timespec="milliseconds"), "level": level}
            line = _json(head | {"logger": record.name, "message": message} | fields)
        else:
            pairs = (f"{name}={_json(value)}" for name, value in fields.items())
            line = " ".join((f"{at.astimezone():%H:%M:%S}", level, *message.splitlines(), *pairs))
        return _TOKEN.sub(":<token>", line.replace(self._token, "<token>") if self._token else line)


def set_up_logs(log_format: str | None, level: str, token: str | None) -> None:
    """With no format chosen: text for a terminal, and JSON for whatever collects logs."""
    as_json = log_format == "json" if log_format else not sys.stderr.isatty()
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Formatter(as_json, token))
    # Libraries stay at warnings: at debug level they would print whole messages, hands included.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("tg_bot").setLevel(level.upper())
    logging.captureWarnings(True)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
