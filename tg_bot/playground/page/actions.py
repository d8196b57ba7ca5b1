"""What a visitor does in someone's name. An answer's `show` is the chat that an app would open."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, TypeVar
from urllib.parse import parse_qs

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from yarl import URL

from ..api.sending import ANSWERABLE_FOR
from ..api.validation import MAX_CALLBACK_BYTES, MAX_TEXT
from ..chats import Button, Chat, InlineQuery, Person
from ..links import parse_bot_link
from ..web_apps import LIGHT_THEME, PLATFORM
from ..wire import Json, present
from .crowd import MAX_CROWD, MAX_PEOPLE, Cast
from .guard import is_guests

MAX_NAME = 64
MAX_QUERY = 256
STALE_SECONDS = 2 * 24 * 3600

_SHARE_LINK = re.compile(r"(?:https?://)?t\.me/share(?:/url)?/?\?(.+)")


class Form(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Acting(Form):
    person: int


class Say(Acting):
    chat: int
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT)
    ]


class Press(Acting):
    chat: int
    message: int
    data: str = Field(min_length=1, max_length=MAX_CALLBACK_BYTES)


class Query(Acting):
    chat: int
    text: str = Field(max_length=MAX_QUERY)


class Pick(Acting):
    """Of their last query's results."""

    result: str


class Follow(Acting):
    url: str = Field(max_length=MAX_TEXT)
    theme: dict[str, Annotated[str, StringConstraints(pattern=r"^#[0-9a-f]{6}$")]] = LIGHT_THEME
    """For a Mini App, if that is what opens. So are the rest."""
    platform: str = Field(PLATFORM, pattern=r"^[a-z]{1,16}$")
    stale: bool = False
    """Whether the client hands it initData of long ago."""


class NewPerson(Form):
    first_name: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)
    ]
    last_name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)] = ""
    language: str = Field(pattern=r"^[a-z]{2,3}(-[A-Za-z]{2,8})?$")


class NewCrowd(Form):
    count: int = Field(ge=0)
    for_everyone: bool = False
    """Whether the visitor's own people play by themselves too."""


F = TypeVar("F", bound=Form)


def _post(path: str, form: type[F], action: Callable[[F], Awaitable[Json]]) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        try:
            filled = form.model_validate_json(await request.read())
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"])) or "body"
            raise web.HTTPBadRequest(text=f"{field}: {first['msg']}.") from None
        return web.json_response(await action(filled))

    return web.post(path, handle)


class Actions:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._tg = cast.tg
        self._last_queries: dict[int, InlineQuery] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            _post("/say", Say, self.say),
            _post("/tap", Press, self.tap),
            _post("/query", Query, self.query),
            _post("/pick", Pick, self.pick),
            _post("/follow", Follow, self.follow),
            _post("/launch", Follow, self.launch),
            _post("/allow", Acting, self.allow_writing),
            _post("/people", NewPerson, self.add_person),
            _post("/crowd", NewCrowd, self.add_crowd),
        ]

    async def say(self, form: Say) -> Json:
        person = self._person(form.person)
        self._tg.say(person, self._chat(person, form.chat), form.text)
        return {}

    async def tap(self, form: Press) -> Json:
        person = self._person(form.person)
        message = self._chat(person, form.chat).live.get(form.message)
        if message is None or not message.from_bot:
            raise web.HTTPNotFound(text="The bot has no such message in this chat.")
        tap = self._tg.tap(person, message, form.data)
        with suppress(TimeoutError):
            await asyncio.wait_for(tap.answered.wait(), ANSWERABLE_FOR)
        opens_app = "?startapp=" in (tap.url or "")  # which the page has to ask for, with its theme
        show = self._open(person, tap.url).id if tap.url and not opens_app else None
        answer = present(answered=tap.answered.is_set(), text=tap.text, alert=tap.alert, show=show)
        return answer | present(follow=tap.url if opens_app else None)

    async def query(self, form: Query) -> Json:
        person = self._person(form.person)
        query = self._tg.type_query(person, self._chat(person, form.chat), form.text)
        self._last_queries[person.id] = query
        with suppress(TimeoutError):
            await asyncio.wait_for(query.answered.wait(), ANSWERABLE_FOR)
        results = [
            {"id": one.id, "title": one.title, "description": one.description}
            for one in query.results
        ]
        return {"results": results}

    async def pick(self, form: Pick) -> Json:
        query = self._last_queries.pop(form.person, None)
        for result in query.results if query else ():
            if query and result.id == form.result:
                self._tg.send_result(query, result)
                return {}
        raise web.HTTPNotFound(text="The bot has offered no such result.")

    async def follow(self, form: Follow) -> Json:
        person = self._person(form.person)
        link = parse_bot_link(form.url, self._tg.bot_username)
        if link and link.action == "startapp" and self._tg.main_web_app:
            return self._launch(person, form.url, form)
        return {"show": self._open(person, form.url).id}

    async def launch(self, form: Follow) -> Json:
        person = self._person(form.person)
        for message in person.chat.messages:
            for button in message.buttons:
                if button.web_app == form.url:
                    return self._launch(person, button, form)
        raise web.HTTPNotFound(text="The bot has no such button in this chat.")

    async def allow_writing(self, form: Acting) -> Json:
        self._tg.allow_writing(self._person(form.person))
        return {}

    async def add_person(self, form: NewPerson) -> Json:
        if len(self._cast.people) >= MAX_PEOPLE:
            raise web.HTTPConflict(
                text=f"The playground holds at most {MAX_PEOPLE} people besides a crowd."
            )
        person = self._tg.add_person(
            form.first_name, form.last_name or None, language=form.language
        )
        self._tg.join(person, self._cast.group)
        return {"person": person.id}

    async def add_crowd(self, form: NewCrowd) -> Json:
        crowd, people = self._cast.crowd, self._cast.people
        if len(crowd.members) + form.count > MAX_CROWD:
            raise web.HTTPConflict(text=f"A crowd has at most {MAX_CROWD} people.")
        crowd.grow(form.count, people[0].language)
        for person in people:
            (crowd.play_for if form.for_everyone else crowd.hand_back)(person)
        return {}

    def _launch(self, person: Person, source: Button | str, form: Follow) -> Json:
        opened = self._tg.clock.now() - STALE_SECONDS if form.stale else None
        link = self._tg.launch_url(person, source, form.theme, form.platform, opened)
        url = URL(link, encoded=True)
        if not is_guests(url.path):
            raise web.HTTPBadRequest(text="This Mini App is not in the playground.")
        # The bot knows the page by one address, and a visitor may have come by another.
        return {"show": person.chat.id, "launch": str(url.relative())}

    def _open(self, person: Person, url: str) -> Chat:
        """Follow a t.me link. Where an app asks which chat, the answer is the bot's group."""
        group = self._cast.group
        if share := _SHARE_LINK.fullmatch(url):
            query = parse_qs(share[1])
            if text := "\n".join(query.get("url", []) + query.get("text", [])).strip():
                self._tg.say(person, group, text)
            return group
        link = parse_bot_link(url, self._tg.bot_username)
        if link is None:
            raise web.HTTPBadRequest(text="This link leads out of the playground.")
        self._tg.open_link(person, url, group)
        return group if link.action == "startgroup" else person.chat

    def _person(self, person_id: int) -> Person:
        if person_id not in self._cast.group.members:
            raise web.HTTPNotFound(text="There is no such person.")
        return self._tg.people[person_id]

    def _chat(self, person: Person, chat_id: int) -> Chat:
        for chat in (self._cast.group, self._cast.elsewhere, person.chat):
            if chat.id == chat_id:
                return chat
        raise web.HTTPNotFound(text="This person is in no such chat.")
