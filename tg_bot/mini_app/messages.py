"""What a page may send. Each is a claim, not a right, and none says who sends it."""

from collections.abc import Container
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from core import Card
from tg_bot.actions.offers import ON_PAGE
from tg_bot.screens.app_links import CODE_PATTERN
from tg_bot.screens.page.frames import REACTIONS


def _one_of(names: Container[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError
        return name

    return AfterValidator(check)


Code = Annotated[str, Field(pattern=f"^{CODE_PATTERN}$")]
Number = Annotated[int, Field(ge=0, lt=2**53)]


class _Message(BaseModel, strict=True, frozen=True):
    weight: ClassVar[int] = 1  # as how many messages it counts


class Hello(_Message):
    type: Literal["hello"]
    init_data: str = Field(repr=False)
    game: str | None = None  # from a link, which anyone can have typed
    visible: bool = True
    home: bool = False  # rather than their most urgent game, if it names none


class Beat(_Message):
    type: Literal["beat"]


class Visible(_Message):
    type: Literal["visible"]
    visible: bool


class Seen(_Message):
    type: Literal["seen"]
    stamp: Number


class Move(_Message):
    type: Literal["move"]
    id: Number
    game: Code
    turn: Number
    card: Card = Field(repr=False)
    target: Number


class Do(_Message):
    type: Literal["deed"]
    id: Number
    game: Code
    turn: Number = 0
    deals: Number = 0
    deed: Annotated[str, _one_of(ON_PAGE)]


class React(_Message):
    type: Literal["react"]
    emoji: Annotated[str, _one_of(REACTIONS)]


class Open(_Message):
    weight = 3
    type: Literal["open"]
    game: Code


class Press(_Message):
    weight = 3
    type: Literal["press"]
    data: str
    game: Code | None = None  # on screen


class GoHome(_Message):
    weight = 3
    type: Literal["home"]


class AskForMenu(_Message):
    weight = 5
    type: Literal["menu"]


class AskForGames(_Message):
    weight = 3
    type: Literal["games"]


class AskForRules(_Message):
    type: Literal["rules"]


class AskForReplay(_Message):
    weight = 10
    type: Literal["replay"]
    game: Code
    in_parts: bool = False


Question = Open | GoHome | Press | AskForMenu | AskForGames | AskForRules | AskForReplay
Message = Hello | Beat | Visible | Seen | Move | Do | React | Question

_ADAPTER = TypeAdapter[Message](Annotated[Message, Field(discriminator="type")])


_BEATS = dict.fromkeys(('{"type":"beat"}', '{"type": "beat"}'), Beat(type="beat"))  # most are


def read_message(text: str) -> Message | None:
    try:
        return _BEATS.get(text) or _ADAPTER.validate_json(text)
    except ValidationError:
        return None
