"""The bot's own name, command menus and descriptions."""

import re

from .. import wire
from ..errors import Refusal, bad_request
from ..world import Command, World
from .params import Params

MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120

_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_LANGUAGE = re.compile(r"(?:[a-z]{2})?")
_SCOPES = ("all_private_chats", "all_group_chats")  # those that the bot uses


def get_me(world: World, params: Params) -> wire.Json:
    return wire.user(world.bot) | {
        "can_join_groups": world.can_join_groups,
        "can_read_all_group_messages": False,
        "supports_inline_queries": world.inline_mode,
        "has_main_web_app": world.main_web_app is not None,
    }


def set_settings(world: World, params: Params) -> bool:
    if world.is_old_server:
        raise Refusal(404, "Not Found")
    if params.text("supports_inline_queries"):
        world.inline_mode = params.flag("supports_inline_queries")
    return True


def set_commands(world: World, params: Params) -> bool:
    commands = params.values.get("commands", [])
    if not isinstance(commands, list) or not all(isinstance(entry, dict) for entry in commands):
        raise bad_request("can't parse commands JSON object")
    if len(commands) > MAX_COMMANDS:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    scope = params.nested("scope").text("type")
    if scope not in _SCOPES:
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    world.profile.commands[scope, _language(params)] = [
        _read_command(Params(entry)) for entry in commands
    ]
    return True


def set_description(world: World, params: Params) -> bool:
    if len(text := params.text("description")) > MAX_DESCRIPTION:
        raise bad_request("BOT_DESC_INVALID")
    world.profile.descriptions[_language(params)] = text
    return True


def set_short_description(world: World, params: Params) -> bool:
    if len(params.text("short_description")) > MAX_SHORT_DESCRIPTION:
        raise bad_request("BOT_SHARETEXT_INVALID")
    _language(params)  # only checked: the page has no place that shows it
    return True


def _read_command(fields: Params) -> Command:
    command = Command(fields.text("command").removeprefix("/"), fields.text("description").strip())
    if not _COMMAND.fullmatch(command.command):
        raise bad_request("BOT_COMMAND_INVALID")
    if not 1 <= len(command.description) <= MAX_COMMAND_DESCRIPTION:
        raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    return command


def _language(params: Params) -> str:
    if not _LANGUAGE.fullmatch(language := params.text("language_code")):
        raise bad_request("invalid language code specified")
    return language
