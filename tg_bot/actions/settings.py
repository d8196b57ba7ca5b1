"""The action table's rows for the settings. Each names the value that it sets."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from typing import Any

from core import HouseRules
from core.computers import Level
from core.lobby import Settings, intents
from core.lobby.state import DAY, MINUTE
from tg_bot import locales
from tg_bot.actions.table import Action, Claim
from tg_bot.store.windows import Pane

USUAL = "usual."  # before a choice, where it is the group's default that is meant
PACES = {"30": 30, "90": 90, "300": 5 * MINUTE, "day": DAY, "none": None}
COUNTDOWNS = {"none": None, "2": 2 * MINUTE, "5": 5 * MINUTE, "15": 15 * MINUTE}
_SWITCH = {"0": False, "1": True}

_row = partial(Action, any_game=True)


def _setting(name: str, change: Callable[[Settings, str], Settings]) -> Action:
    """Of the lobby, or after `USUAL` of the group's new lobbies."""

    def intent(claim: Claim) -> intents.Intent:
        own, group = claim.lobby.settings, claim.lobby.group_settings
        if not claim.choice.startswith(USUAL):
            return intents.Configure(change(own, claim.choice))
        defaults = change(group.defaults or own, claim.choice.removeprefix(USUAL))
        return intents.SetGroupSettings(replace(group, defaults=defaults))

    return _row(name, intent)


def _switched(choice: str, *names: str) -> dict[str, Any]:
    name, _, switch = choice.partition(".")
    if name not in names:
        raise KeyError(name)
    return {name: _SWITCH[switch]}


def _with_house_rule(old: Settings, choice: str) -> Settings:
    names = (rule.name for rule in fields(HouseRules))
    return replace(old, rules=replace(old.rules, **_switched(choice, *names)))


def _set_group_switch(claim: Claim) -> intents.Intent:
    change = _switched(claim.choice, "admins_start", "hosts_pause", "tidy_replies")
    return intents.SetGroupSettings(replace(claim.lobby.group_settings, **change))


def _set_language(claim: Claim) -> intents.Intent:
    if claim.choice not in locales.codes():
        raise KeyError(claim.choice)
    settings = replace(claim.lobby.settings, language=claim.choice, language_chosen=True)
    return intents.Configure(settings)


def _set_level(claim: Claim) -> intents.Intent:
    computer, _, level = claim.choice.partition(".")
    return intents.SetLevel(int(computer), Level(level))


PACE = _setting("pace", lambda old, choice: replace(old, turn_seconds=PACES[choice]))
HOUSE_RULE = _setting("rule", _with_house_rule)
BOARD_STYLE = _setting("style", lambda old, choice: replace(old, pictures=_SWITCH[choice]))
COUNTDOWN = _setting("timer", lambda old, choice: replace(old, countdown=COUNTDOWNS[choice]))
GROUP_SWITCH = _row("custom", _set_group_switch)
LANGUAGE = _row("tongue", _set_language)
LEVEL = _row("level", _set_level)
REMOVE = _row(
    "remove",
    lambda claim: intents.Remove(int(claim.choice)),
    lambda _, t: "❌ " + t("Remove"),
    style="danger",
    names_a_player=True,
)
KEEP_OUT = _row(
    "bar",
    lambda claim: intents.Remove(int(claim.choice), for_good=True),
    lambda _, t: "🚫 " + t("Remove and keep out"),
    style="danger",
    names_a_player=True,
)
LET_BACK = _row("unbar", lambda claim: intents.LetBack(int(claim.choice)), names_a_player=True)

# These only open or close a panel. Their intent says who may.

OPEN = _row(
    "setup",
    lambda _: intents.Manage(),
    lambda _, t: "⚙️ " + t("Settings"),
    on_page="settings",
    opens=Pane.SETTINGS,
)
BACK = _row("setup!", OPEN.intent, lambda _, t: "↩️ " + t("Back"), opens=Pane.SETTINGS)
CLOSE = _row("done", OPEN.intent, lambda _, t: "✅ " + t("Done"), style="primary")
PACES_PANEL = _row("pace?", OPEN.intent, opens=Pane.PACE)
PLAYERS = _row("players", OPEN.intent, lambda _, t: "👥 " + t("Players"), opens=Pane.PLAYERS)
MORE = _row("setup?", OPEN.intent, lambda _, t: "⋯ " + t("More"), opens=Pane.MORE_SETTINGS)
LANGUAGES = _row(
    "tongue?",
    OPEN.intent,
    lambda lobby, _: "🌐 " + locales.own_name(lobby.settings.language),
    opens=Pane.LANGUAGES,
)
ASK_TO_REMOVE = _row("remove?", REMOVE.intent, opens=Pane.REMOVAL, names_a_player=True)
OPEN_GROUP = _row(
    "group",
    lambda claim: intents.SetGroupSettings(claim.lobby.group_settings),
    lambda _, t: "🏠 " + t("Group settings"),
    opens=Pane.GROUP,
)
GROUP_PACES = _row("usual?", OPEN_GROUP.intent, opens=Pane.GROUP_PACE)
MORE_FOR_GROUP = _row("group?", OPEN_GROUP.intent, MORE.label, opens=Pane.MORE_GROUP_SETTINGS)

ACTIONS = [row for row in globals().values() if isinstance(row, Action)]
