"""Prints the JSON schema of the socket's frames, from which `make lint-js` makes frames.d.ts."""

import json

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from tg_bot.screens.page.frames import Frame


class WithoutFieldTitles(GenerateJsonSchema):
    """Each title becomes a type's name, and the field `seat` would take that of `Seat`."""

    def field_title_should_be_set(self, schema):
        return False


if __name__ == "__main__":
    schema = TypeAdapter(Frame).json_schema(schema_generator=WithoutFieldTitles)
    print(json.dumps(schema | {"title": "Frame"}))
