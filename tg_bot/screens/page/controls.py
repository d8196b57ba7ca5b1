"""What a page offers to do besides a move. As with a button in a chat, `core` has the last word."""

from collections.abc import Iterator

from core.lobby import LobbyView, MatchView, Presence, Stage
from tg_bot.content import Button
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.events import helicopter_line
from tg_bot.screens.line import another_game
from tg_bot.screens.names import name_of
from tg_bot.screens.page.frames import Control, Deed, Place
from tg_bot.screens.page.player_view import PlayerView
from tg_bot.screens.votes import what_ending_means


def offers(player_view: PlayerView, t: Language) -> list[Control]:
    if player_view.reader is None or player_view.lobby.kept_out(player_view.reader):
        return []
    crown = player_view.reader in player_view.lobby.successors and controls.take_crown(
        player_view.lobby, t
    )
    own = _by_situation(player_view, player_view.reader, t)
    return [*own, _control(Deed.TAKE_CROWN, crown, "menu")] if crown else own


def _by_situation(player_view: PlayerView, reader: int, t: Language) -> list[Control]:
    if match := player_view.running:
        for_the_line = _for_the_line(player_view, reader, t)
        return [
            *for_the_line,
            *_during_a_game(player_view, match, t),
            *_votes(player_view, match, t),
        ]
    if player_view.awaits_the_final:
        return [_control(Deed.LEAVE, controls.leave(player_view.lobby, t), "menu")]
    if player_view.is_gathering:
        return list(_gathering(player_view, reader, t))
    if player_view.lobby.challenge:
        return []
    again = t("Play again") if player_view.lobby.solo else t("Rematch")
    return [_control(Deed.REMATCH, "🔁 " + again)]


def question(player_view: PlayerView, t: Language) -> str | None:
    match = player_view.running
    if match and match.end_poll.votes:
        poll = match.end_poll
        return f"{t('End this game with no winner?')} {poll.votes}/{poll.needed}"
    if match and _is_asked_for_helicopter(player_view, match):
        return t("Shall we call the helicopter?")
    return None


def _votes(player_view: PlayerView, match: MatchView, t: Language) -> Iterator[Control]:
    lobby, has_a_vote = player_view.lobby, player_view.presence is Presence.HERE
    if has_a_vote or player_view.reader == lobby.host:
        end = controls.end(lobby, t)
        if not match.end_poll.votes:
            yield _control(Deed.END, end, "menu", _before_ending(match, t))
        else:
            if not match.end_poll.has_mine:
                yield _control(Deed.END, end, "question")
            yield _control(Deed.PLAY_ON, "↩️ " + t("Play on"), "question")
    poll, call = match.helicopter_poll, controls.helicopter(match, t)
    if has_a_vote and poll and call and not poll.has_mine:
        if _is_asked_for_helicopter(player_view, match) and not match.end_poll.votes:
            yield _control(Deed.HELICOPTER, call, "question")
        else:
            yield _control(Deed.HELICOPTER, call, "menu", helicopter_line(t))


def _during_a_game(player_view: PlayerView, match: MatchView, t: Language) -> Iterator[Control]:
    lobby, game, presence = player_view.lobby, match.game, player_view.presence
    if presence in (Presence.AWAY, Presence.UNREACHABLE):
        yield _control(Deed.COME_BACK, controls.come_back(lobby, t))
    elif presence is Presence.LEFT:
        yield _control(Deed.JOIN, controls.join(lobby, t))
    if game.seat is not None or player_view.reader == lobby.host:
        deed = Deed.RESUME if match.pause else Deed.PAUSE
        yield _control(deed, controls.pause_or_resume(match, t), "main" if match.pause else "menu")
    if game.seat is not None and presence is Presence.HERE and not match.pause:
        if lobby.solo and game.tables[game.seat] is None:
            yield _control(Deed.SKIP_TO_RESULT, "⏩ " + t("To the result"))
        is_late = match.stage is Stage.MENTIONED and lobby.settings.turn_seconds is None
        if is_late and not player_view.is_on_turn:
            yield _control(Deed.SKIP, "⏭ " + t("Put on autopilot"))
    if player_view.is_member and not lobby.solo:
        warning = t("Leave this game? Autopilot will play your seat.") if presence else None
        yield _control(Deed.LEAVE, controls.leave(lobby, t), _place_to_leave(player_view), warning)


def _for_the_line(player_view: PlayerView, reader: int, t: Language) -> Iterator[Control]:
    """During a game. Where only admins start, the one who has to may be playing."""
    lobby = player_view.lobby
    if player_view.is_in_line and lobby.is_unready(reader):
        yield _control(Deed.READY, controls.ready(lobby, t))
    if player_view.is_in_line or (player_view.is_member and lobby.group_settings.admins_start):
        place: Place = "main" if player_view.is_in_line else "menu"
        if another := another_game(lobby, t):
            yield _control(Deed.START_ANOTHER, another, place)
        yield from _splits(lobby, place, t)


def _gathering(player_view: PlayerView, reader: int, t: Language) -> Iterator[Control]:
    lobby = player_view.lobby
    if not lobby.queued(reader):
        yield _control(Deed.JOIN, controls.join(lobby, t))
        return
    if lobby.is_unready(reader):
        yield _control(Deed.READY, controls.ready(lobby, t))
    if not lobby.missing and (lobby.player(reader) or lobby.group_settings.admins_start):
        if lobby.newcomers and len(lobby.people) < lobby.settings.rules.max_players:
            yield _control(Deed.START_ANYWAY, "▶️ " + t("Start without them"))
        else:
            yield _control(Deed.START, controls.start(lobby, t))
    yield from _splits(lobby, "main", t)
    if more_time := controls.more_time(lobby, t):
        yield _control(Deed.MORE_TIME, more_time)
    if len(lobby.players) < lobby.settings.rules.max_players:
        yield _control(Deed.ADD_COMPUTER, controls.add_computer(lobby, t))
    if not lobby.solo:
        yield _control(Deed.LEAVE, controls.leave(lobby, t), _place_to_leave(player_view))


def _splits(lobby: LobbyView, place: Place, t: Language) -> Iterator[Control]:
    names = ", ".join(name_of(newcomer.player, t) for newcomer in lobby.newcomers)
    warning = t("Still joining: {names}. Start anyway?", names=names) if names else None
    if split := controls.split(lobby, t):
        yield _control(Deed.SPLIT_ANYWAY if warning else Deed.SPLIT, split, place, warning)
    if cup := controls.cup(lobby, t):
        yield _control(Deed.CUP_ANYWAY if warning else Deed.CUP, cup, place, warning)


def _place_to_leave(player_view: PlayerView) -> Place:
    return "main" if player_view.is_in_line else "menu"


def _is_asked_for_helicopter(player_view: PlayerView, match: MatchView) -> bool:
    poll = match.helicopter_poll
    if not poll or poll.has_mine or player_view.presence is not Presence.HERE:
        return False
    return bool(poll.votes) or match.asks_for_helicopter


def _before_ending(match: MatchView, t: Language) -> str:
    details = what_ending_means(match, t)
    return " ".join([t("End this game with no winner?"), *(line for line in details if line)])


def _control(
    deed: Deed,
    label: Button | str,
    place: Place = "main",
    warning: str | None = None,
) -> Control:
    text = label if isinstance(label, str) else label.text
    return Control(deed=deed, label=text, place=place, warning=warning)
