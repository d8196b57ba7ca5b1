"""A lobby's settings. A button names the value that it sets, so a doubled tap does no harm."""

from collections.abc import Iterator
from dataclasses import replace

from core.computers import Level
from core.lobby import LobbyView, Player, Settings
from tg_bot import locales
from tg_bot.actions import settings as actions
from tg_bot.actions.buttons import Press
from tg_bot.actions.settings import COUNTDOWNS, PACES, USUAL
from tg_bot.content import Button, Screen
from tg_bot.locales import Language
from tg_bot.screens.durations import duration, minutes, pace
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.layout import Row, bold, dotted, in_pairs, screen, spaced
from tg_bot.screens.names import host_line, level_name, names_of, title_of, whose


def settings_screen(lobby: LobbyView, t: Language) -> Screen:
    settings, playing = lobby.settings, lobby.is_playing
    speaks_for_group = lobby.place and not lobby.parent
    return screen(
        [
            dotted(bold("⚙️ " + t("Settings")), title_of(lobby, t)),
            dotted(pace(settings.turn_seconds, t), host_line(lobby, t)),
        ],
        [
            spaced(bold(f"{ticked(rule.label, rule.is_on)}:"), rule.meaning)
            for rule in house_rules(settings.rules, t)
            if rule.is_on or not playing
        ],
        rows=[
            *in_pairs(list(_paces(lobby, settings, t))),
            *([] if playing else in_pairs(list(_switches(lobby, settings, t)))),
            [
                _style(lobby, settings, t),
                actions.LANGUAGES.button(lobby, t) if speaks_for_group else None,
            ],
            [None if playing or lobby.solo else _countdown(lobby, settings, t)],
            *_players(lobby, t),
            *_barred(lobby, t),
            [actions.OPEN_GROUP.button(lobby, t) if speaks_for_group else None],
            [actions.CLOSE.button(lobby, t)],
        ],
    )


def group_settings_screen(lobby: LobbyView, t: Language) -> Screen:
    group_settings, usual = lobby.group_settings, lobby.group_settings.defaults or lobby.settings
    labels = {
        "admins_start": "▶️ "
        + (t("Who starts: admins") if group_settings.admins_start else t("Who starts: any player")),
        "hosts_pause": "⏸ "
        + (
            t("Who pauses: host, admins")
            if group_settings.hosts_pause
            else t("Who pauses: any player")
        ),
        "tidy_replies": "🧹 "
        + (t("Replies: gone in 2 min") if group_settings.tidy_replies else t("Replies: they stay")),
    }
    switches = (
        actions.GROUP_SWITCH.press(
            lobby, f"{name}.{int(not getattr(group_settings, name))}"
        ).button(label)
        for name, label in labels.items()
    )
    return screen(
        dotted(bold("🏠 " + t("Group settings")), whose(lobby, t)),
        t("A new lobby begins with this pace, these house rules, this board and this countdown."),
        "🧹 " + t("Replies are my answers to commands such as /top and /rules."),
        rows=[
            *in_pairs(list(_paces(lobby, usual, t, USUAL))),
            *in_pairs(list(_switches(lobby, usual, t, USUAL))),
            [_style(lobby, usual, t, USUAL), actions.LANGUAGES.button(lobby, t)],
            [_countdown(lobby, usual, t, USUAL)],
            *([switch] for switch in switches),
            [actions.CLOSE.button(lobby, t)],
        ],
    )


def lobby_languages(lobby: LobbyView, t: Language) -> Screen:
    choices = language_rows(actions.LANGUAGE.press(lobby), lobby.settings.language)
    back = actions.BACK.button(lobby, t)
    return screen("🌐 " + t("Which language shall I speak in this group?"), rows=[*choices, [back]])


def language_rows(press: Press, chosen: str) -> list[Row]:
    return in_pairs(
        [
            replace(press, choice=code).button(ticked(locales.own_name(code), code == chosen))
            for code in locales.codes()
        ]
    )


def ask_to_remove(lobby: LobbyView, player: Player, t: Language) -> Screen:
    name = names_of(lobby.members, t)[lobby.members.index(player)]
    question = t("Remove this player: {name}?", name=bold(name))
    return screen(
        question,
        rows=[
            [actions.REMOVE.button(lobby, t, player.id), actions.BACK.button(lobby, t)],
            [actions.KEEP_OUT.button(lobby, t, player.id)],
        ],
    )


def _paces(lobby: LobbyView, settings: Settings, t: Language, scope: str = "") -> Iterator[Button]:
    for choice, seconds in PACES.items():
        is_set = seconds == settings.turn_seconds
        label = ticked("⏳ " + (duration(seconds, t) if seconds else t("No limit")), is_set)
        yield actions.PACE.press(lobby, scope + choice).button(label, "success" if is_set else None)


def _switches(
    lobby: LobbyView, settings: Settings, t: Language, scope: str = ""
) -> Iterator[Button]:
    for rule in house_rules(settings.rules, t):
        press = actions.HOUSE_RULE.press(lobby, f"{scope}{rule.field}.{int(not rule.is_on)}")
        yield press.button(ticked(rule.label, rule.is_on), "success" if rule.is_on else None)


def _style(lobby: LobbyView, settings: Settings, t: Language, scope: str = "") -> Button:
    press = actions.BOARD_STYLE.press(lobby, f"{scope}{int(not settings.pictures)}")
    return press.button("🖼 " + (t("Board: picture") if settings.pictures else t("Board: text")))


def _countdown(lobby: LobbyView, settings: Settings, t: Language, scope: str = "") -> Button:
    """Each tap sets the next longer one."""
    now = settings.countdown or 0
    longer = (choice for choice, seconds in COUNTDOWNS.items() if seconds and seconds > now)
    label = (
        t("Starts by itself: {time}", time=minutes(now, t)) if now else t("Starts by itself: no")
    )
    return actions.COUNTDOWN.press(lobby, scope + next(longer, "none")).button("⏱ " + label)


def _players(lobby: LobbyView, t: Language) -> Iterator[Row]:
    levels, people = list(Level), []
    for player, name in zip(lobby.members, names_of(lobby.members, t), strict=True):
        if player.level and not lobby.is_playing:
            following = levels[(levels.index(player.level) + 1) % len(levels)]
            level = actions.LEVEL.press(lobby, f"{player.id}.{following}")
            remove = actions.REMOVE.press(lobby, player.id)
            yield [
                level.button(f"{name}: {level_name(player.level, t)}"),
                remove.button(f"❌ {name}"),
            ]
        elif player.is_person and not lobby.solo:
            people.append(actions.ASK_TO_REMOVE.press(lobby, player.id).button(f"❌ {name}"))
    yield from in_pairs(people)


def _barred(lobby: LobbyView, t: Language) -> Iterator[Row]:
    for player, name in zip(lobby.barred, names_of(lobby.barred, t), strict=True):
        label = "🚫 " + t("Let back in: {name}", name=name)
        yield [actions.LET_BACK.press(lobby, player.id).button(label)]


def ticked(label: str, is_on: bool) -> str:
    return f"{label} ✓" if is_on else label
