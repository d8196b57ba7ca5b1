"""All that people do during a game besides taking their turn."""

from core.lobby import Refused, Why, intents, match_view, rights
from tg_bot.chat.lobbies import wait_for_newcomers
from tg_bot.chat.request import Request
from tg_bot.content import Answer, DeferredRender, Subject
from tg_bot.screens.answers import Done
from tg_bot.screens.hand import hand_lines
from tg_bot.service import groups
from tg_bot.store.records import LOG, log_id
from tg_bot.store.windows import Pane


async def board(request: Request) -> None:
    """Or between games the open lobby, or else the last game's board."""
    lobby = await request.find_lobby()
    if not lobby and request.incoming.in_group:
        group, topic = await request.group(), request.incoming.topic
        lobby = await groups.move_cut_off_lobby(request, group, topic, request.person.id)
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


async def pause(request: Request) -> None:
    lobby = await request.perform(await request.lobby(), intents.PauseGame())
    if not request.incoming.in_group:
        await request.show(lobby, Pane.PAUSE)


async def resume(request: Request) -> None:
    await request.perform(await request.lobby(), intents.Resume())
    request.toast(Done.RESUMED)


async def pause_or_resume(request: Request) -> None:
    paused = (await request.lobby()).running.pause
    await (resume(request) if paused else pause(request))
    if request.incoming.in_group:
        await board(request)
    elif paused:
        request.confirm(Done.RESUMED)


async def come_back(request: Request) -> None:
    lobby = await request.lobby()
    if request.person.reachable:
        await request.perform(lobby, intents.ComeBack(), any_game=True)
        request.toast(Done.BACK)
    else:
        await request.check(lobby, intents.ComeBack(), any_game=True)
        request.go_private(request.press)


async def skip_late_player(request: Request) -> None:
    await request.perform(await request.lobby(), intents.SkipLatePlayer(request.press.turn))


async def skip_to_result(request: Request) -> None:
    await request.perform(await request.lobby(), intents.SkipToResult())


async def vote_for_helicopter(request: Request) -> None:
    await request.perform(await request.lobby(), intents.VoteForHelicopter())
    request.toast(Done.VOTED)


async def ask_to_end(request: Request) -> None:
    lobby = await request.lobby()
    if not lobby.match:
        raise Refused(Why.NO_GAME)
    await request.check(lobby, intents.PlayOn())  # whoever may ask may say no
    await request.show(lobby, Pane.END_QUESTION)


async def end(request: Request) -> None:
    lobby = await request.lobby()
    if await request.may(lobby, intents.End()):
        await request.perform(lobby, intents.End())
    else:
        await request.perform(lobby, intents.VoteToEnd())
        request.toast(Done.VOTED)


async def never_mind(request: Request) -> None:
    """The same button says no to starting and to ending."""
    lobby = await request.lobby()
    if lobby.match:
        await request.hide(await request.perform(lobby, intents.PlayOn()), Pane.END_QUESTION)
    else:
        await wait_for_newcomers(request)


async def send_log(request: Request) -> None:
    lobby, game = await request.lobby(), request.press.game
    if not await _has_log(request, lobby.id, game):
        request.confirm(Done.LOG_IS_GONE)
    elif not request.person.reachable:
        request.go_private(request.press)
    else:
        log = DeferredRender(Subject.LOG, request.own_t.code, lobby.id, game)
        request.tell_in_private(f"{lobby.id}:log", log)
        if request.incoming.in_group:
            request.toast(Done.SENT_IN_PRIVATE)


async def _has_log(request: Request, lobby: str, game: int) -> bool:
    return await request.work.get(LOG, log_id(lobby, game)) is not None
