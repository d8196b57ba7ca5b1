"""All that people do during a game besides taking their turn."""

from dataclasses import replace

from core import view
from core.lobby import Ending, Lobby, Refused, Why, match_view, playing, presence
from tg_bot.announce.destinations import board_post, main_post, private
from tg_bot.content import Answer, Drawing, Subject
from tg_bot.handlers.visit import Ask
from tg_bot.screens import notices
from tg_bot.screens.answers import Done
from tg_bot.screens.turn import hand_lines
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import GROUP, LOG, log_id


async def board(ask: Ask) -> None:
    lobby = await ask.find_lobby() or await _adopt_cut_off_lobby(ask)
    if not lobby:
        raise Refused(Why.NO_GAME)
    to = ask.here(lobby)
    if lobby.match or (lobby.is_open and ask.request.in_group):
        ask.work.post(main_post(lobby, to, ask.setup.bot))
    elif await ask.work.get(LOG, log_id(lobby.id, lobby.games)):
        ask.work.post(replace(board_post(lobby, to), repost=True))
    else:
        raise Refused(Why.NO_GAME)


async def peek_at_hand(ask: Ask) -> None:
    lobby = await ask.lobby()
    seen = view(lobby.running.game, playing.seat_in_game(lobby, ask.person.id))
    ask.answer = Answer("\n".join(hand_lines(seen, ask.own_t)), pop_up=True)


async def pause(ask: Ask) -> None:
    lobby = await ask.save(playing.pause(await ask.current_lobby(), ask.person.id, ask.now))
    is_on_turn = lobby.running.on_turn.player.id == ask.person.id
    if not ask.request.in_group and not is_on_turn:
        to = private(ask.player)
        ask.work.post(to.show_anew(lobby, "pause", notices.paused(match_view(lobby), to.t)))


async def resume(ask: Ask) -> None:
    await ask.save(playing.resume(await ask.current_lobby(), ask.person.id, ask.now))
    ask.toast(Done.RESUMED)


async def pause_or_resume(ask: Ask) -> None:
    paused = (await ask.lobby()).running.pause
    await (resume(ask) if paused else pause(ask))
    if ask.request.in_group:
        await board(ask)
    elif paused:
        ask.confirm(Done.RESUMED)


async def come_back(ask: Ask) -> None:
    lobby = await ask.lobby()
    if not ask.person.reachable:
        playing.seat_in_game(lobby, ask.person.id)
        ask.go_private(ask.press)
        return
    await ask.save(presence.come_back(lobby, ask.person.id, ask.now))
    ask.toast(Done.BACK)


async def skip_late_player(ask: Ask) -> None:
    lobby = await ask.current_lobby()
    await ask.save(presence.skip_late_player(lobby, ask.person.id, ask.press.turn, ask.now))


async def vote_for_helicopter(ask: Ask) -> None:
    await ask.save(playing.vote_for_helicopter(await ask.current_lobby(), ask.person.id, ask.now))
    ask.toast(Done.VOTED)


async def ask_to_end(ask: Ask) -> None:
    lobby = await ask.current_lobby()
    if lobby.match and not await ask.in_charge(lobby):
        playing.attended_seat(lobby, ask.person.id)
    to = ask.here(lobby)
    ask.work.post(to.show_anew(lobby, "question", notices.ask_to_end(match_view(lobby), to.t)))


async def end(ask: Ask) -> None:
    lobby = await ask.current_lobby()
    to = ask.here(lobby)
    if hosted := await ask.in_charge(lobby):
        lobby = await ask.save(playing.end(hosted, Ending.STOPPED))
    else:
        lobby = await ask.save(playing.vote_to_end(lobby, ask.person.id, ask.now))
        ask.toast(Done.VOTED)
    if lobby.match:
        question = notices.ask_to_end(match_view(lobby), to.t)
        ask.work.post(to.post(lobby, "question", Act.REFRESH, question))
    else:
        ask.work.post(to.remove(lobby, "question"))


async def never_mind(ask: Ask) -> None:
    lobby = await ask.current_lobby()
    if not lobby.player(ask.person.id) and not await ask.in_charge(lobby):
        raise Refused(Why.NOT_SEATED)
    if lobby.match:
        await ask.save(playing.withdraw_end_votes(lobby))
    ask.work.post(ask.here(lobby).remove(lobby, "question"))


async def send_log(ask: Ask) -> None:
    lobby, game = await ask.lobby(), ask.press.game
    if not await ask.work.get(LOG, log_id(lobby.id, game)):
        ask.confirm(Done.LOG_IS_GONE)
    elif not ask.person.reachable:
        ask.go_private(ask.press)
    else:
        log = Drawing(Subject.LOG, ask.own_t.code, lobby.id, game)
        ask.work.post(Post(ask.person.id, f"{lobby.id}:log", Act.NOTIFY, log))
        if ask.request.in_group:
            ask.toast(Done.SENT_IN_PRIVATE)


async def _adopt_cut_off_lobby(ask: Ask) -> Lobby | None:
    """Move the sender's game to this topic, if its own has been closed or deleted."""
    home, topic = await ask.group(), ask.request.topic
    for old_topic, id in home.lobbies.items():
        lobby = await ask.load(id)
        if lobby and lobby.place and lobby.cut_off and lobby.player(ask.person.id):
            lobbies = {number: id for number, id in home.lobbies.items() if number != old_topic}
            ask.work.put(GROUP, home.id, replace(home, lobbies=lobbies | {topic or 0: id}))
            place = replace(lobby.place, topic=topic)
            return await ask.save(replace(lobby, place=place, cut_off=False))
    return None
