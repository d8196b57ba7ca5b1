"""A lobby's settings. A button names the value that it sets, so a doubled tap does no harm."""

from collections.abc import Iterator
from dataclasses import replace

from core.computers import Level
from core.lobby import LobbyView, Player
from core.lobby.state import DAY
from tg_bot import locales
from tg_bot.content import Button, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.buttons import Action, Press
from tg_bot.screens.durations import duration, pace
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.layout import Row, bold, dotted, in_pairs, screen, spaced
from tg_bot.screens.names import host_line, level_name, names_of, title_of

PACES = {"30": 30, "90": 90, "day": DAY, "none": None}


def settings_screen(lobby: LobbyView, t: Language) -> Screen:
    settings, playing = lobby.settings, lobby.is_playing
    rules = house_rules(settings.rules, t)
    switches = [
        controls.press(lobby, Action.HOUSE_RULE, f"{rule.field}.{int(not rule.is_on)}").button(
            ticked(rule.label, rule.is_on), "success" if rule.is_on else None
        )
        for rule in rules
    ]
    style = controls.press(lobby, Action.BOARD_STYLE, int(not settings.pictures))
    language = controls.press(lobby, Action.LOBBY_LANGUAGES)
    return screen(
        [
            dotted(bold("⚙️ " + t("Settings")), title_of(lobby, t)),
            dotted(pace(settings.turn_seconds, t), host_line(lobby, t)),
        ],
        [
            spaced(bold(f"{ticked(rule.label, rule.is_on)}:"), rule.meaning)
            for rule in rules
            if rule.is_on or not playing
        ],
        rows=[
            *in_pairs(list(_paces(lobby, t))),
            *([] if playing else in_pairs(switches)),
            [
                style.button(
                    "🖼 " + (t("Board: picture") if settings.pictures else t("Board: text"))
                ),
                language.button("🌐 " + locales.own_name(settings.language))
                if lobby.place
                else None,
            ],
            *_players(lobby, t),
            *_barred(lobby, t),
            [controls.press(lobby, Action.SETTINGS_DONE).button("✅ " + t("Done"), "primary")],
        ],
    )


def lobby_languages(lobby: LobbyView, t: Language) -> Screen:
    choices = language_rows(controls.press(lobby, Action.LOBBY_LANGUAGE), lobby.settings.language)
    back = controls.press(lobby, Action.SETTINGS_BACK).button("↩️ " + t("Back"))
    return screen("🌐 " + t("Which language shall I speak in this group?"), rows=[*choices, [back]])


def language_rows(press: Press, chosen: str) -> list[Row]:
    return in_pairs(
        [
            replace(press, choice=code).button(ticked(locales.own_name(code), code == chosen))
            for code in locales.codes()
        ]
    )


def ask_to_remove(lobby: LobbyView, player: Player, t: Language) -> Screen:
    yes = controls.press(lobby, Action.REMOVE, player.id).button("❌ " + t("Remove"), "danger")
    no = controls.press(lobby, Action.SETTINGS_BACK).button("↩️ " + t("Back"))
    for_good = controls.press(lobby, Action.KEEP_OUT, player.id).button(
        "🚫 " + t("Remove and keep out"), "danger"
    )
    name = names_of(lobby.members, t)[lobby.members.index(player)]
    question = t("Remove this player: {name}?", name=bold(name))
    return screen(question, rows=[[yes, no], [for_good]])


def _paces(lobby: LobbyView, t: Language) -> Iterator[Button]:
    for choice, seconds in PACES.items():
        is_set = seconds == lobby.settings.turn_seconds
        label = ticked("⏳ " + (duration(seconds, t) if seconds else t("No limit")), is_set)
        yield controls.press(lobby, Action.PACE, choice).button(
            label, "success" if is_set else None
        )


def _players(lobby: LobbyView, t: Language) -> Iterator[Row]:
    levels, people = list(Level), []
    for player, name in zip(lobby.members, names_of(lobby.members, t), strict=True):
        if player.level and not lobby.is_playing:
            following = levels[(levels.index(player.level) + 1) % len(levels)]
            level = controls.press(lobby, Action.LEVEL, f"{player.id}.{following}")
            remove = controls.press(lobby, Action.REMOVE, player.id)
            yield [
                level.button(f"{name}: {level_name(player.level, t)}"),
                remove.button(f"❌ {name}"),
            ]
        elif player.is_person and not lobby.solo:
            people.append(
                controls.press(lobby, Action.ASK_TO_REMOVE, player.id).button(f"❌ {name}")
            )
    yield from in_pairs(people)


def _barred(lobby: LobbyView, t: Language) -> Iterator[Row]:
    for player, name in zip(lobby.barred, names_of(lobby.barred, t), strict=True):
        label = "🚫 " + t("Let back in: {name}", name=name)
        yield [controls.press(lobby, Action.LET_BACK, player.id).button(label)]


def ticked(label: str, is_on: bool) -> str:
    return f"{label} ✓" if is_on else label
