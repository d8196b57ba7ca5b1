"""Answering an inline query."""

from ..chats import InlineResult
from ..errors import bad_request
from ..world import World
from .params import Params
from .validation import check_web_apps, read_keyboard, read_text

ANSWERABLE_FOR = 30
CACHED_FOR = 300
MAX_RESULTS = 50
MAX_ID_BYTES = 64


def answer_inline_query(world: World, params: Params) -> bool:
    query, now = world.unanswered_queries.get(params.text("inline_query_id")), world.clock.now()
    if query is None or now - query.at > ANSWERABLE_FOR:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    results = [_read_article(world, Params(one)) for one in params.values.get("results") or ()]
    if len(results) > MAX_RESULTS:
        raise bad_request("RESULTS_TOO_MUCH")
    if len({result.id for result in results}) < len(results):
        raise bad_request("RESULT_ID_DUPLICATE")
    owner = query.person.id if params.flag("is_personal") else None
    world.cached_results[query.text, owner] = now + params.number("cache_time", CACHED_FOR), results
    del world.unanswered_queries[query.id]
    query.results = results
    query.answered.set()
    return True


def _read_article(world: World, result: Params) -> InlineResult:
    if result.text("type") != "article":
        raise bad_request("can't parse inline query result: its type is unsupported")
    if not 1 <= len(result.text("id").encode()) <= MAX_ID_BYTES:
        raise bad_request("RESULT_ID_INVALID")
    if not result.text("title"):
        raise bad_request("ARTICLE_TITLE_EMPTY")
    message, keyboard = result.nested("input_message_content"), read_keyboard(result)
    check_web_apps(world, None, keyboard)
    return InlineResult(
        result.text("id"),
        result.text("title"),
        result.text("description"),
        read_text(message, "message_text"),
        message.text("message_text"),
        keyboard,
    )
