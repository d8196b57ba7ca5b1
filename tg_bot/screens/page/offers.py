"""What a page offers to do besides a move. As with a button in a chat, `core` has the last word."""

from collections.abc import Iterator
from typing import Literal

from core.lobby import LobbyView, MatchView, Presence, Stage
from tg_bot.content import Button
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.events import helicopter_line
from tg_bot.screens.page.frames import Control, Deed
from tg_bot.screens.page.sight import Sight
from tg_bot.screens.votes import who_decides


def offers(sight: Sight, t: Language) -> list[Control]:
    if sight.reader is None or sight.lobby.kept_out(sight.reader):
        return []
    if match := sight.running:
        return [*_during_a_game(sight, match, t), *_votes(sight, match, t)]
    if sight.lobby.is_open:
        return list(_gathering(sight.lobby, sight.reader, t))
    again = t("Play again") if sight.lobby.solo else t("Rematch")
    return [_control(Deed.REMATCH, "🔁 " + again)]


def question(sight: Sight, t: Language) -> str | None:
    match = sight.running
    if match and match.end_poll.votes:
        poll = match.end_poll
        return f"{t('End this game with no winner?')} {poll.votes}/{poll.needed}"
    if match and _is_asked_for_helicopter(sight, match):
        return t("Shall we call the helicopter?")
    return None


def _votes(sight: Sight, match: MatchView, t: Language) -> Iterator[Control]:
    lobby, has_a_vote = sight.lobby, sight.presence is Presence.HERE
    if has_a_vote or sight.reader == lobby.host:
        end = controls.end(lobby, t)
        if not match.end_poll.votes:
            yield _control(Deed.END, end, "menu", _before_ending(match, t))
        else:
            if not match.end_poll.has_mine:
                yield _control(Deed.END, end, "question")
            yield _control(Deed.PLAY_ON, "↩️ " + t("Play on"), "question")
    poll, call = match.helicopter_poll, controls.helicopter(match, t)
    if has_a_vote and poll and call and not poll.has_mine:
        if _is_asked_for_helicopter(sight, match) and not match.end_poll.votes:
            yield _control(Deed.HELICOPTER, call, "question")
        else:
            yield _control(Deed.HELICOPTER, call, "menu", helicopter_line(t))


def _during_a_game(sight: Sight, match: MatchView, t: Language) -> Iterator[Control]:
    lobby, game, presence = sight.lobby, match.game, sight.presence
    if presence in (Presence.AWAY, Presence.UNREACHABLE):
        yield _control(Deed.COME_BACK, controls.come_back(lobby, t))
    elif presence is Presence.LEFT:
        yield _control(Deed.JOIN, controls.join(lobby, t))
    if game.seat is not None:
        deed = Deed.RESUME if match.pause else Deed.PAUSE
        yield _control(deed, controls.pause_or_resume(match, t), "main" if match.pause else "menu")
    if game.seat is not None and presence is Presence.HERE and not match.pause:
        if lobby.solo and game.tables[game.seat] is None:
            yield _control(Deed.SKIP_TO_RESULT, "⏩ " + t("To the result"))
        is_late = match.stage is Stage.MENTIONED and lobby.settings.turn_seconds is None
        if is_late and not sight.is_on_turn:
            yield _control(Deed.SKIP, "⏭ " + t("Put on autopilot"))
    if sight.is_member and not lobby.solo:
        warning = t("Leave this game? Autopilot will play your seat.") if presence else None
        yield _control(Deed.LEAVE, controls.leave(lobby, t), "menu", warning)


def _gathering(lobby: LobbyView, reader: int, t: Language) -> Iterator[Control]:
    if not lobby.player(reader):
        yield _control(Deed.JOIN, controls.join(lobby, t))
        return
    if not lobby.missing and lobby.newcomers:
        yield _control(Deed.START_ANYWAY, "▶️ " + t("Start without them"))
    elif not lobby.missing:
        yield _control(Deed.START, controls.start(lobby, t))
    if len(lobby.players) < lobby.settings.rules.max_players:
        yield _control(Deed.ADD_COMPUTER, controls.add_computer(lobby, t))
    if not lobby.solo:
        yield _control(Deed.LEAVE, controls.leave(lobby, t), "menu")


def _is_asked_for_helicopter(sight: Sight, match: MatchView) -> bool:
    poll = match.helicopter_poll
    if not poll or poll.has_mine or sight.presence is not Presence.HERE:
        return False
    return bool(poll.votes) or match.asks_for_helicopter


def _before_ending(match: MatchView, t: Language) -> str:
    details = [] if match.lobby.solo else who_decides(match, t)
    return " ".join([t("End this game with no winner?"), *(line for line in details if line)])


def _control(
    deed: Deed,
    label: Button | str,
    place: Literal["main", "question", "menu"] = "main",
    warning: str | None = None,
) -> Control:
    text = label if isinstance(label, str) else label.text
    return Control(deed=deed, label=text, place=place, warning=warning)
