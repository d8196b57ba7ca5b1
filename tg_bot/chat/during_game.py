"""All that people do during a game besides taking their turn."""

from core.lobby import Refused, Why, intents, match_view, rights
from tg_bot.chat.lobbies import wait_for_newcomers
from tg_bot.chat.request import Visit
from tg_bot.content import Answer, Recipe, Subject
from tg_bot.screens.answers import Done
from tg_bot.screens.hand import hand_lines
from tg_bot.service import groups
from tg_bot.store.records import LOG, log_id
from tg_bot.store.windows import Pane


async def board(visit: Visit) -> None:
    """Or between games the open lobby, or else the last game's board."""
    lobby = await visit.find_lobby()
    if not lobby and visit.incoming.in_group:
        group, topic = await visit.group(), visit.incoming.topic
        lobby = await groups.move_cut_off_lobby(visit, group, topic, visit.person.id)
    if not lobby:
        raise Refused(Why.NO_GAME)
    if lobby.is_open and (visit.incoming.in_group or lobby.takes_part(visit.person.id)):
        await visit.show(lobby, Pane.LOBBY)
    elif lobby.match or await _has_log(visit, lobby.id, lobby.games):
        await visit.show(lobby, Pane.BOARD)
    else:
        raise Refused(Why.NO_GAME)


async def peek_at_hand(visit: Visit) -> None:
    lobby = await visit.lobby()
    seen = match_view(lobby, rights.seat_in_game(lobby, visit.person.id))
    visit.answer = Answer("\n".join(hand_lines(seen.game, visit.own_t)), pop_up=True)


async def pause(visit: Visit) -> None:
    lobby = await visit.perform(await visit.lobby(), intents.PauseGame())
    if not visit.incoming.in_group:
        await visit.show(lobby, Pane.PAUSE)


async def resume(visit: Visit) -> None:
    await visit.perform(await visit.lobby(), intents.Resume())
    visit.toast(Done.RESUMED)


async def pause_or_resume(visit: Visit) -> None:
    paused = (await visit.lobby()).running.pause
    await (resume(visit) if paused else pause(visit))
    if visit.incoming.in_group:
        await board(visit)
    elif paused:
        visit.confirm(Done.RESUMED)


async def come_back(visit: Visit) -> None:
    lobby = await visit.lobby()
    if visit.person.reachable:
        await visit.perform(lobby, intents.ComeBack(), any_game=True)
        visit.toast(Done.BACK)
    else:
        await visit.check(lobby, intents.ComeBack(), any_game=True)
        visit.go_private(visit.press)


async def skip_late_player(visit: Visit) -> None:
    await visit.perform(await visit.lobby(), intents.SkipLatePlayer(visit.press.turn))


async def skip_to_result(visit: Visit) -> None:
    await visit.perform(await visit.lobby(), intents.SkipToResult())


async def vote_for_helicopter(visit: Visit) -> None:
    await visit.perform(await visit.lobby(), intents.VoteForHelicopter())
    visit.toast(Done.VOTED)


async def ask_to_end(visit: Visit) -> None:
    lobby = await visit.lobby()
    if not lobby.match:
        raise Refused(Why.NO_GAME)
    await visit.check(lobby, intents.PlayOn())  # whoever may ask may say no
    await visit.show(lobby, Pane.END_QUESTION)


async def end(visit: Visit) -> None:
    lobby = await visit.lobby()
    if await visit.may(lobby, intents.End()):
        await visit.perform(lobby, intents.End())
    else:
        await visit.perform(lobby, intents.VoteToEnd())
        visit.toast(Done.VOTED)


async def never_mind(visit: Visit) -> None:
    """The same button says no to starting and to ending."""
    lobby = await visit.lobby()
    if lobby.match:
        await visit.hide(await visit.perform(lobby, intents.PlayOn()), Pane.END_QUESTION)
    else:
        await wait_for_newcomers(visit)


async def send_log(visit: Visit) -> None:
    lobby, game = await visit.lobby(), visit.press.game
    if not await _has_log(visit, lobby.id, game):
        visit.confirm(Done.LOG_IS_GONE)
    elif not visit.person.reachable:
        visit.go_private(visit.press)
    else:
        log = Recipe(Subject.LOG, visit.own_t.code, lobby.id, game)
        visit.tell_in_private(f"{lobby.id}:log", log)
        if visit.incoming.in_group:
            visit.toast(Done.SENT_IN_PRIVATE)


async def _has_log(visit: Visit, lobby: str, game: int) -> bool:
    return await visit.work.get(LOG, log_id(lobby, game)) is not None
