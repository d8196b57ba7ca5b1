"""Who has opened the page, going by the initData that Telegram signed for this bot."""

import hmac
from dataclasses import dataclass
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field

from tg_bot.screens.names import tidy

VALID_SECONDS = 24 * 3600
CLOCKS_MAY_DIFFER = 600


@dataclass(frozen=True, slots=True)
class Identity:
    id: int
    name: str
    language: str | None
    full_name: str = ""
    username: str | None = None
    may_be_written_to: bool = False


class _User(BaseModel, strict=True):
    id: int = Field(gt=0)
    first_name: str = ""
    last_name: str = ""
    username: str | None = None
    language_code: str | None = None
    allows_write_to_pm: bool = False


def sign_in(init_data: str, token: str, now: float) -> Identity | None:
    """None if it is forged, altered, another bot's or too old."""
    try:
        pairs = parse_qsl(init_data, keep_blank_values=True, strict_parsing=True, errors="strict")
        fields = dict(pairs)
        if len(fields) != len(pairs) or not _is_signed(fields, token):
            return None
        age, user = now - int(fields["auth_date"]), _User.model_validate_json(fields["user"])
    except (KeyError, ValueError):
        return None
    if not -CLOCKS_MAY_DIFFER <= age <= VALID_SECONDS:
        return None
    name, full_name = tidy(user.first_name), tidy(f"{user.first_name} {user.last_name}")
    return Identity(
        user.id, name, user.language_code, full_name, user.username, user.allows_write_to_pm
    )


def _is_signed(fields: dict[str, str], token: str) -> bool:
    text = "\n".join(f"{name}={fields[name]}" for name in sorted(fields) if name != "hash")
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    expected = hmac.digest(key, text.encode(), "sha256").hex()
    return hmac.compare_digest(expected.encode(), fields["hash"].encode())
