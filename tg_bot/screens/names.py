"""What people, computers and places are called on screen."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache

from core.challenges.terms import Climb, Daily
from core.computers import Level
from core.lobby import LobbyView, Player
from core.lobby.night import GameName
from core.lobby.players import Alias
from core.results.statistics import Achievement
from tg_bot.locales import Language
from tg_bot.screens.durations import date_of

MAX_NAME = 24
MAX_SHORT_NAME = 12
MAX_TITLE = 40
MAX_MARKS_IN_A_ROW = 3

_JOINER = "\u200d"  # holds emoji, and some scripts' letters, together
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")  # letters and signs that show nothing
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_WORD_JOINER = "\u2060"  # shows nothing, and is part of nothing that Telegram makes a link of
# Within a mention, tag, command or address, and within a phone's or bank card's number.
_LIVE_SPOT = re.compile(r"(?:[@#$.]|(?<![\w<>])/)(?=\S)|\d(?=(?:[ ()-]*\d){4})")


def tidy(text: str, limit: int = MAX_NAME) -> str:
    """One short line with nothing invisible in it. Empty if the text shows nothing."""
    kept, marks = [], 0
    for char in text:
        category = unicodedata.category(char)
        marks = marks + 1 if category[0] == "M" else 0
        if char.isspace() or char in _BLANKS:
            kept.append(" ")
        elif _is_kept(char, category) and marks <= MAX_MARKS_IN_A_ROW:
            kept.append(char)
    line = " ".join("".join(kept).split())
    if len(line) > limit:
        line = line[: limit - 1].rstrip(" " + _JOINER) + "…"
    shows = any(unicodedata.category(char)[0] not in "MZ" for char in line.replace(_JOINER, ""))
    return line if shows else ""


def bare_name(player: Player, t: Language) -> str:
    if player.level:
        return computer_name(player.id, t)
    if player.alias:
        return alias_name(player.alias, t)
    return player.name or tidy(player.username or "") or t("Player")


def computer_name(computer: int, t: Language) -> str:
    names = (t("Bolt"), t("Gizmo"), t("Pixel"), t("Sprocket"), t("Widget"), t("Chip"), t("Rivet"))
    return names[(-computer - 1) % len(names)]


def alias_name(alias: Alias, t: Language) -> str:
    return f"{_animals(t)[alias.animal]} {alias.number}"


@cache
def _animals(t: Language) -> tuple[str, ...]:
    """An alias is stored with its place here, so the order never changes."""
    return (
        *(t("Fox"), t("Owl"), t("Panda"), t("Tiger"), t("Beaver"), t("Koala")),
        *(t("Lynx"), t("Falcon"), t("Dolphin"), t("Hedgehog"), t("Penguin"), t("Raccoon")),
        *(t("Lion"), t("Wolf"), t("Bear"), t("Squirrel"), t("Giraffe"), t("Zebra")),
        *(t("Flamingo"), t("Badger"), t("Eagle"), t("Cheetah"), t("Lemur"), t("Toucan")),
    )


def name_of(player: Player, t: Language) -> str:
    name = bare_name(player, t)
    return f"🤖 {name}" if player.level else _as_text(name)


def names_of(players: Iterable[Player], t: Language) -> list[str]:
    """In the same order, with namesakes told apart."""
    players = list(players)
    names = [name_of(player, t) for player in players]
    if len(set(names)) == len(names):
        return names
    told_apart = []
    for seat, (player, name) in enumerate(zip(players, names, strict=True)):
        # Numbered by id, so that a number does not change when the seats are shuffled.
        namesakes = sorted((players[n].id, n) for n, other in enumerate(names) if other == name)
        mark = tidy(player.username or "", 16) or namesakes.index((player.id, seat)) + 1
        told_apart.append(f"{name} ({_as_text(str(mark))})" if len(namesakes) > 1 else name)
    return told_apart


def short_names_of(players: Iterable[Player], t: Language) -> list[str]:
    """For a button, which a phone cuts off after one line. Only if that tells them apart."""
    players = list(players)
    short = [name_of(replace(player, name=_first_word(player.name)), t) for player in players]
    whole = names_of(players, t)
    return [name if short.count(name) == 1 else whole[n] for n, name in enumerate(short)]


def game_name(name: GameName, t: Language) -> str:
    return {
        GameName.HOSPITAL: "🏥 " + t("Hospital"),
        GameName.SCHOOL: "🏫 " + t("School"),
        GameName.FACTORY: "🏭 " + t("Factory"),
        GameName.STATION: "🚉 " + t("Station"),
        GameName.CASTLE: "🏰 " + t("Castle"),
        GameName.HARBOUR: "⚓ " + t("Harbour"),
        GameName.STADIUM: "🏟 " + t("Stadium"),
        GameName.MALL: "🛒 " + t("Mall"),
        GameName.FINAL: "🏆 " + t("Final"),
    }[name]


def name_of_its_game(lobby: LobbyView, t: Language) -> str | None:
    """A game has one only if others have run beside it."""
    return game_name(lobby.name, t) if lobby.name else None


def title_of(lobby: LobbyView, t: Language) -> str:
    return " · ".join(filter(None, (name_of_its_game(lobby, t), whose(lobby, t))))


def step_name(step: int, t: Language) -> str:
    names = (
        *(t("First steps"), t("A full bag"), t("The back yard"), t("The night watch")),
        *(t("The long street"), t("Old hands"), t("Rush hour"), t("Full house")),
        *(t("The professors"), t("The last stand")),
    )
    return f"{step}. {names[step - 1]}"


def whose(lobby: LobbyView, t: Language) -> str:
    match lobby.challenge:
        case Daily(day, par, counts):
            title = f"📅 {date_of(day, t)} · " + t("par {n}", n=par)
            return title if counts else f"{title} · " + t("practice")
        case Climb(step):
            return "🪜 " + step_name(step, t)
    if lobby.place:
        return _as_text(lobby.place.title) or t("Group")
    if lobby.solo:
        return t("Against computers")
    if lobby.is_public:
        return "🌍 " + t("Public table")
    host = None if lobby.parent else lobby.crowned
    return t("With friends · {name}", name=name_of(host, t)) if host else t("With friends")


def host_line(lobby: LobbyView, t: Language) -> str | None:
    host = lobby.crowned
    if not host or lobby.solo:
        return None
    everyone = list(dict.fromkeys((host, *lobby.members)))
    return "👑 " + t("Host: {name}", name=names_of(everyone, t)[0])


def level_name(level: Level, t: Language) -> str:
    return {Level.EASY: t("easy"), Level.NORMAL: t("normal"), Level.HARD: t("hard")}[level]


def _first_word(name: str) -> str:
    if len(name) <= MAX_SHORT_NAME:
        return name
    return tidy(name.partition(" ")[0], MAX_SHORT_NAME) or tidy(name, MAX_SHORT_NAME)


def _is_kept(char: str, category: str) -> bool:
    is_flag_tag = "\U000e0020" <= char <= "\U000e007f"
    return category not in ("Cc", "Cf", "Cs") or char == _JOINER or is_flag_tag


@lru_cache(maxsize=4096)
def _as_text(text: str) -> str:
    """Telegram makes a link of whatever looks like one, however it is escaped."""
    return _isolated(_LIVE_SPOT.sub(rf"\g<0>{_WORD_JOINER}", text))


def _isolated(text: str) -> str:
    """Keep a right-to-left name from turning the line around it."""
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return f"{_ISOLATE}{text}{_END_ISOLATE}"
    return text


def achievement_name(achievement: Achievement, t: Language) -> str:
    """Its title, and in brackets how it is earned."""
    return {
        Achievement.ESCAPE: t("Runaway (escape with a full bag)"),
        Achievement.LAST_SURVIVOR: t("Tough cookie (be the last survivor)"),
        Achievement.AIRLIFT: t("Window seat (win by helicopter)"),
        Achievement.COMEBACK: t("By a whisker (win after being one zombie from turning)"),
        Achievement.SPOTLESS: t("Not a scratch (win with never a zombie on your table)"),
        Achievement.SPOILER: t("Not so fast! (spoil two escapes in a game)"),
        Achievement.DEFENDER: t("Shoo! (drive off three zombies in a game)"),
        Achievement.KINGMAKER: t("Kind zombie (hand someone the winning item)"),
        Achievement.HAT_TRICK: t("Hat-trick (win three games in a row)"),
        Achievement.REGULAR: t("Regular (finish ten games)"),
    }[achievement]
