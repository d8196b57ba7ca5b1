"""Answering a tap."""

from ..errors import bad_request
from ..links import parse_bot_link
from ..world import World
from .params import Params

ANSWERABLE_FOR = 15
MAX_ANSWER = 200


def answer_callback_query(world: World, params: Params) -> bool:
    tap = world.unanswered_taps.get(params.text("callback_query_id"))
    if tap is None or world.clock.now() - tap.at > ANSWERABLE_FOR:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    text, url = params.text("text"), params.text("url")
    if len(text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    if url:
        link = parse_bot_link(url, world.bot_username)
        if link is None or link.action != "start":
            raise bad_request("URL_INVALID")
    del world.unanswered_taps[tap.id]
    tap.text, tap.alert, tap.url = text or None, params.flag("show_alert"), url or None
    tap.answered.set()
    return True
