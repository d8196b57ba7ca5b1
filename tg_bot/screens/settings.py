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

PLAYER_BUTTONS = 6  # on a page of them, which leaves room for ⋯ and ↩️


def settings_screen(lobby: LobbyView, t: Language) -> Screen:
    settings, playing = lobby.settings, lobby.is_playing
    has_players = next(_player_rows(lobby, None if lobby.place else lobby.host, t), None)
    return screen(
        [_heading(lobby, t), dotted(pace(settings.turn_seconds, t), host_line(lobby, t))],
        [
            spaced(bold(f"{ticked(rule.label, rule.is_on)}:"), rule.meaning)
            for rule in house_rules(settings.rules, t)
            if rule.is_on or not playing
        ],
        rows=[
            [actions.PACES_PANEL.press(lobby).button(_pace_label(settings, t))],
            *([] if playing else in_pairs(list(_switches(lobby, settings, t)))),
            [actions.PLAYERS.button(lobby, t) if has_players else None],
            [actions.MORE.button(lobby, t), actions.CLOSE.button(lobby, t)],
        ],
    )


def more_settings(lobby: LobbyView, t: Language) -> Screen:
    speaks_for_group, settings = lobby.place and not lobby.parent, lobby.settings
    buttons = (
        _style(lobby, settings, t),
        actions.LANGUAGES.button(lobby, t) if speaks_for_group else None,
        None if lobby.is_playing or lobby.solo else _countdown(lobby, settings, t),
        actions.OPEN_GROUP.button(lobby, t) if speaks_for_group else None,
        actions.BACK.button(lobby, t),
    )
    return screen(_heading(lobby, t), rows=([button] for button in buttons))


def pace_screen(lobby: LobbyView, t: Language) -> Screen:
    rows = [*in_pairs(list(_paces(lobby, lobby.settings, t))), [actions.BACK.button(lobby, t)]]
    return screen(_heading(lobby, t), t("How long may a turn take?"), rows=rows)


def players_screen(lobby: LobbyView, reader: int | None, page: int, t: Language) -> Screen:
    """Everyone but its reader, a page at a time."""
    pages: list[list[Row]] = [[]]
    for row in _player_rows(lobby, reader, t):
        if sum(map(len, pages[-1])) + len(row) > PLAYER_BUTTONS:
            pages.append([])
        pages[-1].append(row)
    page %= len(pages)
    label = f"{actions.MORE.label(lobby, t)} · {page + 1}/{len(pages)}"
    more = actions.PLAYERS.press(lobby, (page + 1) % len(pages)).button(label)
    return screen(
        dotted(bold(actions.PLAYERS.label(lobby, t)), title_of(lobby, t)),
        rows=[*pages[page], [more if pages[1:] else None, actions.BACK.button(lobby, t)]],
    )


def group_settings_screen(lobby: LobbyView, t: Language) -> Screen:
    group, usual = lobby.group_settings, _usual(lobby)
    starts = t("Who starts: admins") if group.admins_start else t("Who starts: any player")
    pauses = t("Who pauses: host, admins") if group.hosts_pause else t("Who pauses: any player")
    return screen(
        _group_heading(lobby, t),
        t("A new lobby begins with this pace and these house rules."),
        rows=[
            [actions.GROUP_PACES.press(lobby).button(_pace_label(usual, t))],
            *in_pairs(list(_switches(lobby, usual, t, USUAL))),
            [_group_switch(lobby, "admins_start", f"▶️ {starts}")],
            [_group_switch(lobby, "hosts_pause", f"⏸ {pauses}")],
            [actions.MORE_FOR_GROUP.button(lobby, t), actions.CLOSE.button(lobby, t)],
        ],
    )


def more_group_settings(lobby: LobbyView, t: Language) -> Screen:
    is_tidy, usual = lobby.group_settings.tidy_replies, _usual(lobby)
    replies = t("Replies: gone in 2 min") if is_tidy else t("Replies: they stay")
    buttons = (
        _style(lobby, usual, t, USUAL),
        actions.LANGUAGES.button(lobby, t),
        _countdown(lobby, usual, t, USUAL),
        _group_switch(lobby, "tidy_replies", f"🧹 {replies}"),
        _back_to_the_group(lobby, t),
    )
    return screen(
        _group_heading(lobby, t),
        t("A new lobby begins with this board and this countdown."),
        "🧹 " + t("Replies are my answers to commands such as /top and /rules."),
        rows=([button] for button in buttons),
    )


def group_pace_screen(lobby: LobbyView, t: Language) -> Screen:
    rows = [*in_pairs(list(_paces(lobby, _usual(lobby), t, USUAL))), [_back_to_the_group(lobby, t)]]
    return screen(_group_heading(lobby, t), t("How long may a turn take?"), rows=rows)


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
    back = actions.PLAYERS.press(lobby).button(actions.BACK.label(lobby, t))
    return screen(
        question,
        rows=[
            [actions.REMOVE.button(lobby, t, player.id), back],
            [actions.KEEP_OUT.button(lobby, t, player.id)],
        ],
    )


def _heading(lobby: LobbyView, t: Language) -> str:
    return dotted(bold(actions.OPEN.label(lobby, t)), title_of(lobby, t))


def _group_heading(lobby: LobbyView, t: Language) -> str:
    return dotted(bold(actions.OPEN_GROUP.label(lobby, t)), whose(lobby, t))


def _back_to_the_group(lobby: LobbyView, t: Language) -> Button:
    return actions.OPEN_GROUP.press(lobby).button(actions.BACK.label(lobby, t))


def _usual(lobby: LobbyView) -> Settings:
    return lobby.group_settings.defaults or lobby.settings


def _group_switch(lobby: LobbyView, name: str, label: str) -> Button:
    choice = f"{name}.{int(not getattr(lobby.group_settings, name))}"
    return actions.GROUP_SWITCH.press(lobby, choice).button(label)


def _pace_label(settings: Settings, t: Language) -> str:
    return "⏳ " + t("Pace: {pace}", pace=pace(settings.turn_seconds, t))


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


def _player_rows(lobby: LobbyView, reader: int | None, t: Language) -> Iterator[Row]:
    levels = list(Level)
    for player, name in zip(lobby.members, names_of(lobby.members, t), strict=True):
        if player.level and not lobby.is_playing:
            following = levels[(levels.index(player.level) + 1) % len(levels)]
            level = actions.LEVEL.press(lobby, f"{player.id}.{following}")
            remove = actions.REMOVE.press(lobby, player.id)
            yield [
                level.button(f"{name}: {level_name(player.level, t)}"),
                remove.button(f"❌ {name}"),
            ]
        elif player.is_person and player.id != reader:
            yield [actions.ASK_TO_REMOVE.press(lobby, player.id).button(f"❌ {name}")]
    for player, name in zip(lobby.barred, names_of(lobby.barred, t), strict=True):
        label = "🚫 " + t("Let back in: {name}", name=name)
        yield [actions.LET_BACK.press(lobby, player.id).button(label)]


def ticked(label: str, is_on: bool) -> str:
    return f"{label} ✓" if is_on else label
