"""The frame that holds all that a page shows."""

from collections.abc import Sequence

from core import Event
from core.lobby import MatchView, Presence
from core.results.highlights import highlights
from tg_bot.actions.buttons import Open, Press
from tg_bot.content import Links
from tg_bot.locales import Language
from tg_bot.screens import ending, turning_point
from tg_bot.screens.board import status
from tg_bot.screens.ending import Aftermath
from tg_bot.screens.events import life_as_a_zombie, tell
from tg_bot.screens.greetings import ways_to_play
from tg_bot.screens.hand import too_late_line
from tg_bot.screens.hints import hint
from tg_bot.screens.layout import plain
from tg_bot.screens.lobby import seat_lines
from tg_bot.screens.lobby_buttons import invitation, invite
from tg_bot.screens.names import game_name, title_of
from tg_bot.screens.page import game_parts, waiting
from tg_bot.screens.page.controls import question
from tg_bot.screens.page.frames import (
    REACTIONS,
    Clock,
    Control,
    Gathering,
    OtherGame,
    Result,
    ScoreRow,
    Spectators,
    State,
    TurningPoint,
)
from tg_bot.screens.page.player_view import PlayerView
from tg_bot.screens.page.sheets import offer_rows
from tg_bot.screens.tables import seat_names

NEWS = 3


def home(why: str | None, links: Links, t: Language) -> State:
    """`why` says what has become of the game that was asked for."""
    profile = Press(Open.PROFILE).button("👤 " + t("Profile"))
    *ways, add_to_group = ways_to_play(links, t)
    frame = _empty(why or "", t)
    frame["onward"] = offer_rows([*ways, [profile, *add_to_group]])
    return frame


def _empty(words: str, t: Language) -> State:
    return State(
        type="state",
        game=None,
        language=t.code,
        title="",
        status=words,
        advice=None,
        board=None,
        seat=None,
        hand=[],
        chosen=None,
        clock=None,
        news=[],
        happenings=[],
        question=None,
        controls=[],
        onward=[],
        result=None,
        gathering=None,
        line=None,
        others=[],
        deals=0,
        onlookers=Spectators(count=0, names=[]),
        reactions=(),
        watch_link=None,
        invitation=None,
        asks_to_write=False,
        stamp=None,
    )


def shared_part(view: PlayerView, t: Language) -> State:
    """What is the same for all who have a part in a game, or for all its spectators."""
    lobby, match = view.lobby, view.match
    names = seat_names(match, t) if match else []
    if match and not view.is_gathering:  # a name ends with its game
        words, named = status(match, names, t), match.lobby
    else:
        words, named = waiting.lobby_status(view, t), lobby
    frame = _empty(words, t)
    frame["title"] = title_of(named, t)
    frame["game"], frame["watch_link"], frame["deals"] = view.code, view.watch_link, lobby.deals
    frame["others"] = [OtherGame(game=code, title=game_name(name, t)) for name, code in view.others]
    if match:
        frame["board"] = game_parts.board(match, names, view.in_app)
    if view.is_gathering:
        players = [plain(line) for line in seat_lines(lobby, t) if line]
        frame["gathering"] = Gathering(players=players)
    frame["clock"] = _clock(view)
    return frame


def state(
    view: PlayerView,
    shared: State,
    events: Sequence[Event],
    t: Language,
    controls: Sequence[Control] = (),
) -> State:
    """The `shared_part` with its reader's own. `events` are those since their last frame."""
    frame = shared.copy()
    if view.match and shared["board"]:
        names = [seat["name"] for seat in shared["board"]["seats"]]
        _add_game(frame, view, view.match, events, names, t)
    frame["controls"] = list(controls)
    frame["question"], frame["line"] = question(view, t), waiting.queue(view, t)
    if member := view.member:
        frame["reactions"] = REACTIONS
        frame["asks_to_write"] = not (member.has_chat or view.lobby.solo)
    if member and view.is_gathering:
        frame["invitation"] = invitation(view.lobby, view.links)
        frame["onward"] = offer_rows([[invite(view.lobby, view.links, t)]])
    if view.is_latest and not view.running:
        frame["advice"] = waiting.advice_between_games(view, t)
    return frame


def _clock(view: PlayerView) -> Clock | None:
    lobby, match = view.lobby, view.match
    if view.is_gathering and lobby.self_start and view.starts_in is not None:
        return Clock(left=round(view.starts_in, 1), total=lobby.self_start.seconds)
    if match and match.countdown and (total := match.lobby.settings.turn_seconds):
        left = min(max(0, match.countdown.ends_at - view.now), total)
        return Clock(left=round(left, 1), total=total)
    return None


def _add_game(
    frame: State,
    view: PlayerView,
    match: MatchView,
    events: Sequence[Event],
    names: Sequence[str],
    t: Language,
) -> None:
    game, is_on_turn = match.game, view.is_on_turn
    frame["seat"] = game.seat
    frame["news"] = [tell(event, names, t, game.seat) for event in game.recent[-NEWS:]]
    frame["happenings"] = [game_parts.game_event(event, names, t, game.seat) for event in events]
    if view.aftermath:
        frame["result"] = _result(view, match, view.aftermath, names, t)
        if view.reader is not None and not view.is_gathering:
            rows = ending.onward_rows(match.lobby, view.aftermath.epilogue, t)
            frame["onward"] = offer_rows(rows)
        return
    frame["hand"], frame["chosen"] = game_parts.hand(game, is_on_turn, t), match.chosen
    frame["advice"] = _advice(view, match, t)
    if is_on_turn:
        frame["status"] = t("Your turn")


def _advice(view: PlayerView, match: MatchView, t: Language) -> str | None:
    match view.presence, match.game.seat:
        case None, _ if view.member:
            seated = t("A game is on. You have a seat in the next one.")
            return waiting.own_place(view, t) or seated
        case Presence.LEFT, _:
            return t("You have left the game.")
        case Presence.REMOVED, _:
            return t("You have been removed from this game.")
        case Presence.HERE, int(seat):
            if match.seats[seat].missed and not view.is_on_turn:
                return too_late_line(t)
            if match.game.tables[seat] is None:
                return life_as_a_zombie(t)
            return hint(match, None, t) if view.is_on_turn else None
        case None, _:
            return "👀 " + t("You are watching.")
    return "💤 " + t("Autopilot is playing for you.")


def _result(
    view: PlayerView, match: MatchView, aftermath: Aftermath, names: Sequence[str], t: Language
) -> Result:
    outcome, me, story = match.game.outcome, match.game.seat, aftermath.story
    remarks = [ending.cup_line(match, names, t), ending.explanation(match, t)]
    if me is not None:
        remarks += [ending.how_i_did(match, story, me, t), ending.own_seat(match, me, t)]
    if view.reader is not None and aftermath.epilogue:
        remarks += aftermath.epilogue.lines
    rated = {change.seat: change for change in aftermath.ratings}
    wins = ending.wins_by_seat(match)
    score = [
        ScoreRow(
            seat=seat,
            name=names[seat],
            wins=t.plural("{n} win", "{n} wins", count),
            rating=rated[seat].after if seat in rated else None,
            gain=rated[seat].after - rated[seat].before if seat in rated else None,
        )
        for seat, count in wins.items()
    ]
    told = [ending.highlight_line(highlight, names, t) for highlight in highlights(story)]
    told += [line for line in ending.achievement_lines(aftermath.earned, names, t, me) if line]
    return Result(
        headline=ending.headline(match, names, t),
        winner=outcome.winner if outcome else None,
        victory=outcome.victory if outcome else None,
        remarks=[plain(line) for line in remarks if line],
        score=score if rated or any(wins.values()) else [],
        highlights=told,
        can_replay=len(story.chapters) > 1,
        turning_point=_turning_point(view, aftermath, names, t),
    )


def _turning_point(
    view: PlayerView, aftermath: Aftermath, names: Sequence[str], t: Language
) -> TurningPoint | None:
    point, then = aftermath.turning_point, view.at_turning_point
    if not (point and then):
        return None
    lines = [*turning_point.both_moves(then, point, names, t), turning_point.hand_line(then, t)]
    return TurningPoint(step=point.step, title=turning_point.heading(then, t), lines=lines)
