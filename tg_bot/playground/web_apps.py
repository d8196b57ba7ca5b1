"""What a client hands to a Mini App that it opens: signed initData, in the URL's fragment."""

import base64
import hmac
import json
import secrets
from collections.abc import Mapping
from urllib.parse import quote, urlencode

from yarl import URL

from .chats import Person
from .wire import present

VERSION = "8.0"
PLATFORM = "weba"
LIGHT_THEME = {"bg_color": "#ffffff"}  # of its many colours, the app reads only this


def signed_init_data(token: str, person: Person, start_param: str | None, auth_date: int) -> str:
    user = present(
        id=person.id,
        first_name=person.first_name,
        last_name=person.last_name or "",
        username=person.username,
        language_code=person.language,
        allows_write_to_pm=person.chat.has_bot or None,
        photo_url="https://t.me/i/userpic/320/nobody.svg",
    )
    fields = present(
        # Telegram escapes every slash, so whoever parses this and writes it again loses the hash.
        user=json.dumps(user, ensure_ascii=False, separators=(",", ":")).replace("/", "\\/"),
        start_param=start_param or None,
        auth_date=auth_date,
        # Only Telegram has the key for this one. It counts towards the hash all the same.
        signature=base64.urlsafe_b64encode(secrets.token_bytes(64)).decode().rstrip("="),
    )
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    fields["hash"] = hmac.digest(key, text.encode(), "sha256").hex()
    return urlencode(fields, quote_via=quote)


def launch_url(
    address: str,
    init_data: str,
    start_param: str | None,
    theme: Mapping[str, str],
    platform: str = PLATFORM,
    inline_mode: bool = False,
) -> str:
    if start_param:
        address = str(URL(address).update_query(tgWebAppStartParam=start_param))
    launch = {
        "tgWebAppData": init_data,
        "tgWebAppVersion": VERSION,
        "tgWebAppPlatform": platform,
        "tgWebAppThemeParams": json.dumps(dict(theme), separators=(",", ":")),
    }
    if inline_mode:
        launch["tgWebAppBotInline"] = "1"
    return address + ("&" if "#" in address else "#") + urlencode(launch, quote_via=quote)
