"""Who has opened the page, going by the initData that Telegram signed for this bot."""

import hmac
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field

VALID_SECONDS = 24 * 3600
CLOCKS_MAY_DIFFER = 600


class Identity(BaseModel, strict=True, frozen=True):
    """As Telegram wrote it."""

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
        age, user = now - int(fields["auth_date"]), Identity.model_validate_json(fields["user"])
    except (KeyError, ValueError):
        return None
    return user if -CLOCKS_MAY_DIFFER <= age <= VALID_SECONDS else None


def _is_signed(fields: dict[str, str], token: str) -> bool:
    text = "\n".join(f"{name}={fields[name]}" for name in sorted(fields) if name != "hash")
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    expected = hmac.digest(key, text.encode(), "sha256").hex()
    return hmac.compare_digest(expected.encode(), fields["hash"].encode())
