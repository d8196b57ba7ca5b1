"""The checks on what a message holds: its text and its buttons."""

import re

from yarl import URL

from ..chats import Button, Chat, Keyboard
from ..errors import Refusal, bad_request
from ..markup import RichText, parse_html, parse_plain
from ..webhook_sender import LOOPBACK_HOSTS
from ..world import World
from .params import Params

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_CALLBACK_BYTES = 64
MAX_BUTTONS_IN_ROW = 8
MAX_BUTTONS = 100
BUTTON_STYLES = ("primary", "success", "danger")

_BUTTON_URL = re.compile(r"tg://\S+|(?:https?://)?[\w-]+(?:\.[\w-]+)+(?:[:/?#]\S*)?")


def read_text(params: Params, field: str = "text") -> RichText:
    if not params.text(field):
        raise bad_request("message text is empty")
    content = _parse(params, field)
    if not content.text:
        raise bad_request("text must be non-empty")
    if len(content.text) > MAX_TEXT:
        raise bad_request("message is too long")
    return content


def read_caption(params: Params) -> RichText:
    content = _parse(params, "caption")
    if len(content.text) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return content


def read_keyboard(params: Params) -> Keyboard:
    rows = params.nested("reply_markup").values.get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" must be an Array of Arrays')
    # Refused outright, so that a keyboard which would lose buttons cannot pass a test.
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_BUTTONS_IN_ROW for row in rows):
        raise bad_request("reply markup is too long")
    return [[_read_button(button) for button in row] for row in rows if row]


def check_web_apps(world: World, chat: Chat | None, keyboard: Keyboard) -> None:
    """With None, of an inline message."""
    for address in (button.web_app for row in keyboard for button in row):
        if address is None:
            continue
        if not is_secure(world, address):
            raise bad_request(
                f"inline keyboard button Web App URL '{address}' is invalid: "
                "Only HTTPS links are allowed"
            )
        if not chat or chat.kind != "private":
            raise bad_request("BUTTON_TYPE_INVALID")


def is_secure(world: World, address: str) -> bool:
    """Telegram takes only HTTPS. Tests and the playground have no certificate."""
    try:
        url = URL(address)
        if url.scheme != "http":
            return url.scheme == "https" and bool(url.host)
        own = URL(world.main_web_app).origin() if world.main_web_app else None
        return url.host in LOOPBACK_HOSTS or url.origin() == own
    except ValueError:
        return False


def _parse(params: Params, field: str) -> RichText:
    match params.text("parse_mode").lower():
        case "":
            return parse_plain(params.text(field))
        case "html":
            return parse_html(params.text(field))
    raise bad_request("unsupported parse_mode")


def _read_button(fields: object) -> Button:
    if not isinstance(fields, dict):
        raise _bad_button("InlineKeyboardButton must be an Object")
    button = Params(fields)
    text, url, style = button.text("text"), button.text("url"), button.text("style") or None
    if not text:
        raise _bad_button('Can\'t find field "text"')
    if style and style not in BUTTON_STYLES:
        raise _bad_button("Invalid button style specified")
    if url:
        if not _BUTTON_URL.fullmatch(url):
            raise bad_request("BUTTON_URL_INVALID")
        return Button(text, url=url, style=style)
    if "web_app" in fields:
        return Button(text, style=style, web_app=button.nested("web_app").text("url"))
    if picker := button.nested("switch_inline_query_chosen_chat").values:
        if not any(value is True for name, value in picker.items() if name.startswith("allow_")):
            raise _bad_button("At least one chat type must be allowed")
        return Button(text, style=style, inline_query=Params(picker).text("query"))
    if "callback_data" not in fields:
        raise _bad_button("Text buttons are unallowed in the inline keyboard")
    data = button.text("callback_data")
    if not 1 <= len(data.encode()) <= MAX_CALLBACK_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    return Button(text, data=data, style=style)


def _bad_button(reason: str) -> Refusal:
    return bad_request(f"can't parse inline keyboard button: {reason}")
