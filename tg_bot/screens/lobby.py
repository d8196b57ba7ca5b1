"""The lobby's own message, and the questions that it asks."""

from collections.abc import Iterator

from core.lobby import LobbyView, Player
from core.lobby.seating import MAX_NEWCOMERS
from tg_bot.actions import table
from tg_bot.actions.buttons import deep_link
from tg_bot.content import Button, Links, Screen
from tg_bot.locales import Language
from tg_bot.screens import line as line_screens
from tg_bot.screens.durations import pace, starts_in
from tg_bot.screens.house_rules import helicopter_advice, house_rules
from tg_bot.screens.layout import Line, bold, dotted, italic, listed, screen, spaced
from tg_bot.screens.lobby_buttons import Reader, arrange, invitation
from tg_bot.screens.names import host_line, level_name, name_of, name_of_its_game, names_of, whose
from tg_bot.screens.rules import game_title, goal_line


def lobby_screen(lobby: LobbyView, links: Links, reader: Reader, t: Language) -> Screen:
    """During a game, its line."""
    rows = arrange(lobby, links, reader, t).rows
    line = line_screens.in_line(lobby, t), line_screens.prospects(lobby, t)
    if lobby.is_playing:
        return screen(not lobby.place and whose(lobby, t), *line, rows=rows)
    rules, link = lobby.settings.rules, invitation(lobby, links)
    return screen(
        [game_title(t), goal_line(rules.goal, t)],
        list(seat_lines(lobby, t)) or italic(t("Nobody is here yet. Tap ✋ to play.")),
        *line,
        lobby.opener is not None and host_line(lobby, t),
        [
            dotted(readiness(lobby, t), pace(lobby.settings.turn_seconds, t)),
            dotted(*(rule.label for rule in house_rules(rules, t) if rule.is_on)),
            lobby.self_start is not None and spaced("⏱", starts_in(lobby.self_start, t)),
        ],
        helicopter_advice(lobby, t),
        link and [t("Send your friends this link, or forward this message:"), link],
        rows=rows,
    )


def lobby_menu(lobby: LobbyView, links: Links, reader: Reader, t: Language) -> Screen:
    buttons = (*arrange(lobby, links, reader, t).behind, table.CLOSE_MENU.button(lobby, t))
    heading = dotted(bold(table.LOBBY_MENU.label(lobby, t)), whose(lobby, t))
    return screen(heading, rows=([button] for button in buttons))


def still_waiting(lobby: LobbyView, t: Language) -> Screen:
    if not lobby.missing:
        line = t("There are enough players. Any of you can start the game.")
        if lobby.group_settings.admins_start:
            line = t("There are enough players. An admin can start the game.")
        start = table.SPLIT if lobby.split else table.START
        return screen("🧟 " + line, rows=[[start.button(lobby, t)]])
    line = t.plural(
        "The zombies are getting bored: {n} more player is needed. A computer will do.",
        "The zombies are getting bored: {n} more players are needed. Computers will do.",
        lobby.missing,
    )
    join = table.JOIN.button(lobby, t) if lobby.place else None
    add, duel = (action.button(lobby, t) for action in (table.ADD_COMPUTER, table.DUEL))
    return screen("🧟 " + line, rows=[[join, add], [duel]])


def ask_to_start(lobby: LobbyView, t: Language) -> Screen:
    names = listed(name_of(newcomer.player, t) for newcomer in lobby.newcomers)
    deals = (table.SPLIT_ANYWAY, table.CUP_ANYWAY) if lobby.split else (table.START_ANYWAY,)
    return screen(
        lobby.is_a_pair and bold(t("There are two of you. A duel, or a computer as the third?")),
        names and t("Still joining: {names}. Start anyway?", names=names),
        rows=(
            [action.button(lobby, t)]
            for action in (*deals, table.DUEL, table.START_WITH_COMPUTER, table.WAIT)
        ),
    )


def finish_joining(lobby: LobbyView, player: Player, bot: str, t: Language) -> Screen:
    """For a newcomer who typed the command, since only a tap can be answered with a link."""
    link = deep_link(bot, table.JOIN.press(lobby))
    line = t("{name}, one more step: tap the button, then press Start.", name=name_of(player, t))
    return screen(line, rows=[[Button("✋ " + t("Join"), url=link, style="primary")]])


def where_to_play(t: Language) -> str:
    """For someone with no private chat, who has just got a place."""
    ways = t("Tap 🎮 to play in the app, or press Start in our private chat to play there.")
    return t("You're in!") + f" {ways}"


def seated(lobby: LobbyView, t: Language, is_in_line: bool = False) -> Screen:
    title = bold(whose(lobby, t))
    if is_in_line:
        line = t("You are in line: {title}. Your cards come here when you get a seat.", title=title)
    elif lobby.is_open:
        line = t(
            "You have a seat: {title}. Your cards come here when the game starts.", title=title
        )
    else:
        line = t("You have a seat in the next game: {title}.", title=title)
    return screen(spaced("✅", line))


def rematch_call(lobby: LobbyView, is_in_line: bool, t: Language) -> Screen:
    """For someone who has their place from the last game."""
    return screen(
        [
            dotted(bold("🔁 " + t("Another game is gathering")), whose(lobby, t)),
            t("You are in line.") if is_in_line else t("Your seat is kept."),
        ],
        rows=[[table.READY.button(lobby, t), table.LEAVE.button(lobby, t)]],
    )


def removed(lobby: LobbyView, for_good: bool, t: Language) -> Screen:
    if for_good:
        why = "🚫 " + t("You have been removed until the host or an admin lets you back.")
    else:
        why = "❌ " + t("You have been removed, and your seat is free again.")
    return _seat_is_lost(lobby, why, t, may_return=False)


def left_the_group(lobby: LobbyView, t: Language) -> Screen:
    why = "🚪 " + t("You are no longer in the group, so your seat is free again.")
    return _seat_is_lost(lobby, why, t, may_return=False)


def closed_for_idleness(lobby: LobbyView, t: Language) -> Screen:
    why = "💤 " + t("Nobody started the game, so the lobby has closed and your seat is free again.")
    return _seat_is_lost(lobby, why, t, may_return=True)


def host_is_away(lobby: LobbyView, t: Language) -> Screen:
    line = t("That is for the host, who is away. You can take their place.")
    return screen(
        dotted(line, name_of_its_game(lobby, t)), rows=[[table.TAKE_CROWN.button(lobby, t)]]
    )


def new_host(lobby: LobbyView, host: Player, t: Language) -> Screen:
    line = spaced("👑", t("{name} is the host now.", name=bold(name_of(host, t))))
    return screen(dotted(line, name_of_its_game(lobby, t), not lobby.place and t("With friends")))


def _seat_is_lost(lobby: LobbyView, why: str, t: Language, may_return: bool) -> Screen:
    join = table.JOIN.button(lobby, t) if may_return else None
    return screen([bold(whose(lobby, t)), why], rows=[[join]])


def seat_lines(lobby: LobbyView, t: Language) -> Iterator[Line]:
    players = [*lobby.players, *(newcomer.player for newcomer in lobby.newcomers[:MAX_NEWCOMERS])]
    for number, (player, name) in enumerate(zip(players, names_of(players, t), strict=True), 1):
        if number <= len(lobby.players):
            yield _seat(lobby, player, f"{number}. {name}", t)
        else:
            yield italic("⏳ " + t("{name} is joining: press Start in our private chat", name=name))
    if (unnamed := len(lobby.newcomers) - MAX_NEWCOMERS) > 0:
        yield italic("⏳ " + t("Others who are joining: {n}", n=unnamed))


def _seat(lobby: LobbyView, player: Player, label: str, t: Language) -> Line:
    wins = lobby.wins.get(player.id, 0)
    return dotted(
        spaced(label, player.id == lobby.host and "👑", line_screens.ready_mark(lobby, player.id)),
        player.level and level_name(player.level, t),
        wins > 0 and t.plural("{n} win", "{n} wins", wins),
    )


def readiness(lobby: LobbyView, t: Language) -> str:
    rules = lobby.settings.rules
    if not lobby.missing:
        return t("Ready to start")
    if lobby.is_a_pair:
        return t("Two can start, or wait for more")
    waiting = t("Waiting for {n} more", n=lobby.missing)
    limits = t("{least}–{most} players", least=rules.min_players, most=rules.max_players)
    return waiting if rules.duel else f"{waiting} ({limits})"
