"""What the page may post, and a plain refusal of anything else."""

from typing import Annotated, TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from ..api.validation import MAX_CALLBACK_BYTES, MAX_TEXT
from ..web_apps import LIGHT_THEME, PLATFORM

MAX_NAME = 64


class Form(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Say(Form):
    person: int
    chat: int
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT)
    ]


class Press(Form):
    person: int
    chat: int
    message: int
    data: str = Field(min_length=1, max_length=MAX_CALLBACK_BYTES)


class Follow(Form):
    person: int
    url: str = Field(max_length=MAX_TEXT)
    theme: dict[str, Annotated[str, StringConstraints(pattern=r"^#[0-9a-f]{6}$")]] = LIGHT_THEME
    """For a Mini App, if that is what opens. So are the rest."""
    platform: str = Field(PLATFORM, pattern=r"^[a-z]{1,16}$")
    stale: bool = False
    """Whether the client hands it initData of long ago."""


class Allow(Form):
    person: int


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


async def read_form(request: web.Request, form: type[F]) -> F:
    try:
        return form.model_validate_json(await request.read())
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"])) or "body"
        raise web.HTTPBadRequest(text=f"{field}: {first['msg']}.") from None
