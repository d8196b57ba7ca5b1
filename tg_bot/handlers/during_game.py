"""All that people do during a game besides taking their turn."""

from dataclasses import replace

from core import view
from core.lobby import Ending, Lobby, Refused, Why, match_view, playing, presence
from tg_bot.announce.destinations import board_post, main_post, private
from tg_bot.content import Answer, Recipe, Subject
from tg_bot.handlers.visit import Visit
from tg_bot.screens import notices
from tg_bot.screens.answers import Done
from tg_bot.screens.turn import hand_lines
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import GROUP, LOG, log_id


async def board(visit: Visit) -> None:
    lobby = await visit.find_lobby() or await _adopt_cut_off_lobby(visit)
    if not lobby:
        raise Refused(Why.NO_GAME)
    to = visit.here(lobby)
    if lobby.match or (lobby.is_open and visit.incoming.in_group):
        visit.work.post(main_post(lobby, to, visit.setup.bot))
    elif await visit.work.get(LOG, log_id(lobby.id, lobby.games)):
        visit.work.post(replace(board_post(lobby, to), repost=True))
    else:
        raise Refused(Why.NO_GAME)


async def peek_at_hand(visit: Visit) -> None:
    lobby = await visit.lobby()
    seen = view(lobby.running.game, playing.seat_in_game(lobby, visit.person.id))
    visit.answer = Answer("\n".join(hand_lines(seen, visit.own_t)), pop_up=True)


async def pause(visit: Visit) -> None:
    lobby = await visit.save(playing.pause(await visit.current_lobby(), visit.person.id, visit.now))
    is_on_turn = lobby.running.on_turn.player.id == visit.person.id
    if not visit.incoming.in_group and not is_on_turn:
        to = private(visit.player)
        visit.work.post(to.show_anew(lobby, "pause", notices.paused(match_view(lobby), to.t)))


async def resume(visit: Visit) -> None:
    await visit.save(playing.resume(await visit.current_lobby(), visit.person.id, visit.now))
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
    if not visit.person.reachable:
        playing.seat_in_game(lobby, visit.person.id)
        visit.go_private(visit.press)
        return
    await visit.save(presence.come_back(lobby, visit.person.id, visit.now))
    visit.toast(Done.BACK)


async def skip_late_player(visit: Visit) -> None:
    lobby = await visit.current_lobby()
    await visit.save(presence.skip_late_player(lobby, visit.person.id, visit.press.turn, visit.now))


async def vote_for_helicopter(visit: Visit) -> None:
    await visit.save(
        playing.vote_for_helicopter(await visit.current_lobby(), visit.person.id, visit.now)
    )
    visit.toast(Done.VOTED)


async def ask_to_end(visit: Visit) -> None:
    lobby = await visit.current_lobby()
    if lobby.match and not await visit.in_charge(lobby):
        playing.attended_seat(lobby, visit.person.id)
    to = visit.here(lobby)
    visit.work.post(to.show_anew(lobby, "question", notices.ask_to_end(match_view(lobby), to.t)))


async def end(visit: Visit) -> None:
    lobby = await visit.current_lobby()
    to = visit.here(lobby)
    if hosted := await visit.in_charge(lobby):
        lobby = await visit.save(playing.end(hosted, Ending.STOPPED))
    else:
        lobby = await visit.save(playing.vote_to_end(lobby, visit.person.id, visit.now))
        visit.toast(Done.VOTED)
    if lobby.match:
        question = notices.ask_to_end(match_view(lobby), to.t)
        visit.work.post(to.post(lobby, "question", Act.REFRESH, question))
    else:
        visit.work.post(to.remove(lobby, "question"))


async def never_mind(visit: Visit) -> None:
    lobby = await visit.current_lobby()
    if not lobby.player(visit.person.id) and not await visit.in_charge(lobby):
        raise Refused(Why.NOT_SEATED)
    if lobby.match:
        await visit.save(playing.withdraw_end_votes(lobby))
    visit.work.post(visit.here(lobby).remove(lobby, "question"))


async def send_log(visit: Visit) -> None:
    lobby, game = await visit.lobby(), visit.press.game
    if not await visit.work.get(LOG, log_id(lobby.id, game)):
        visit.confirm(Done.LOG_IS_GONE)
    elif not visit.person.reachable:
        visit.go_private(visit.press)
    else:
        log = Recipe(Subject.LOG, visit.own_t.code, lobby.id, game)
        visit.work.post(Post(visit.person.id, f"{lobby.id}:log", Act.NOTIFY, log))
        if visit.incoming.in_group:
            visit.toast(Done.SENT_IN_PRIVATE)


async def _adopt_cut_off_lobby(visit: Visit) -> Lobby | None:
    """Move the sender's game to this topic, if its own has been closed or deleted."""
    group, topic = await visit.group(), visit.incoming.topic
    for old_topic, id in group.lobbies.items():
        lobby = await visit.load(id)
        if lobby and lobby.place and lobby.cut_off and lobby.player(visit.person.id):
            lobbies = {number: id for number, id in group.lobbies.items() if number != old_topic}
            visit.work.put(GROUP, group.id, replace(group, lobbies=lobbies | {topic or 0: id}))
            place = replace(lobby.place, topic=topic)
            return await visit.save(replace(lobby, place=place, cut_off=False))
    return None
