"""What people do during a game: their turn, the board, a pause and the votes."""

from core.lobby import Refused, Why, match_view, rights
from tg_bot.actions import table
from tg_bot.actions.offers import action_of
from tg_bot.actions.table import MOVE
from tg_bot.chat import showing
from tg_bot.chat.request import Request
from tg_bot.content import Answer, DeferredRender, Subject
from tg_bot.screens.answers import log_is_gone
from tg_bot.screens.game_menu import discards
from tg_bot.screens.hand import hand_lines
from tg_bot.service import groups
from tg_bot.store.records import LOG, log_id
from tg_bot.store.windows import Pane


async def board(request: Request) -> None:
    """Or between games the open lobby, or else the last game's board."""
    lobby = await request.find_lobby()
    if not lobby and request.incoming.in_group:
        group, topic = await request.group(), request.incoming.topic
        lobby = await groups.move_cut_off_lobby(request.context, group, topic, request.person.id)
    if not lobby:
        raise Refused(Why.NO_GAME)
    if lobby.is_open and (request.incoming.in_group or lobby.takes_part(request.person.id)):
        await request.show(lobby, Pane.LOBBY)
    elif lobby.match or await _has_log(request, lobby.id, lobby.games):
        await request.show(lobby, Pane.BOARD)
    else:
        raise Refused(Why.NO_GAME)


async def peek_at_hand(request: Request) -> None:
    lobby = await request.lobby()
    seen = match_view(lobby, rights.seat_in_game(lobby, request.person.id))
    request.answer = Answer("\n".join(hand_lines(seen.game, request.own_t)), pop_up=True)


async def look_through_discards(request: Request) -> None:
    lobby = await request.lobby()
    await request.check(table.DISCARDS, lobby)
    request.answer = Answer(discards(match_view(lobby).game, request.own_t), pop_up=True)


async def pause(request: Request) -> None:
    lobby = await request.perform(table.PAUSE)
    if not request.incoming.in_group:
        await request.show(lobby, Pane.PAUSE)


async def pause_or_resume(request: Request) -> None:
    is_paused = (await request.lobby()).running.pause
    await (request.perform(table.RESUME) if is_paused else pause(request))
    if request.incoming.in_group:
        await board(request)
    else:
        request.echo("resumed")


async def come_back(request: Request) -> None:
    if request.person.can_play:
        await request.perform(table.COME_BACK)
    else:
        await request.check(table.COME_BACK, await request.lobby())
        request.go_private(request.press)


async def ask_to_end(request: Request) -> None:
    lobby = await request.lobby()
    if not lobby.match:
        raise Refused(Why.NO_GAME)
    await request.check(table.ASK_TO_END, lobby)
    await request.show(lobby, Pane.END_QUESTION)


async def never_mind(request: Request) -> None:
    """The same name says no to starting and to ending."""
    lobby = await request.lobby()
    if lobby.match:
        await request.hide(await request.perform(table.PLAY_ON, lobby), Pane.END_QUESTION)
    else:
        await request.check(table.WAIT, lobby)
        await request.hide(lobby, Pane.START_QUESTION)


async def send_log(request: Request) -> None:
    lobby, game = await request.lobby(), request.press.game
    if not await _has_log(request, lobby.id, game):
        request.toast(log_is_gone(request.answer_t))
        request.echo("no_log")
    elif not request.person.reachable:
        request.go_private(request.press)
    else:
        log = DeferredRender(Subject.LOG, request.own_t.code, lobby.id, game)
        request.tell_in_private(f"{lobby.id}:log", log)
        if request.incoming.in_group:
            request.toast(request.own_t("See our private chat."))


async def send_turning_point(request: Request) -> None:
    lobby, game, t = await request.lobby(), request.press.game, request.own_t
    if await _has_log(request, lobby.id, game):
        person = request.person.id
        point = DeferredRender(Subject.TURNING_POINT, t.code, lobby.id, game, reader=person)
        request.tell_in_private(f"{lobby.id}:turning", point)
    else:
        request.toast(log_is_gone(t))


async def _has_log(request: Request, lobby: str, game: int) -> bool:
    return await request.context.work.get(LOG, log_id(lobby, game)) is not None


async def play(request: Request) -> None:
    """A card, a target, or ↩️."""
    lobby, action = await request.lobby(), action_of(request.press)
    if not (lobby.match and action):
        raise Refused(Why.OUT_OF_DATE)
    lobby = await request.perform(action, lobby)
    # Any turn but the first may be cleared away with the spent ones.
    if (
        action is MOVE
        and lobby.place
        and lobby.match
        and request.press.turn >= len(lobby.match.seats)
    ):
        request.toast(request.own_t("Your move is made."))


async def repeat_turn_if_set_back(request: Request) -> None:
    """A real button from the future: Redis has lost moves in a failover, or been restored."""
    press, lobby = request.press, await request.context.load(request.press.lobby)
    is_this_game = lobby and lobby.match and lobby.games == press.game
    if lobby and is_this_game and press.turn > lobby.running.turn_number:
        showing.repeat_turn(request.context, lobby)


async def reuse_solo_message(request: Request) -> bool:
    """After a stale tap: a solo game's message has moved on, and must keep its new buttons."""
    lobby, message = await request.context.load(request.press.lobby), request.incoming.message
    if lobby and lobby.solo and message and lobby.games == request.press.game:
        showing.show_solo_game_in(request.context, lobby, message)
    return bool(lobby and lobby.solo)
