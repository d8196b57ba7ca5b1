"""Today's deal and the ladder."""

from core.challenges.progress import day_of
from core.lobby import Refused, Why, match_view
from core.results.story import story_of
from tg_bot.actions.buttons import OFF, ON
from tg_bot.chat.request import Request
from tg_bot.content import Screen
from tg_bot.features.daily import panels, ranking, reminders, tries
from tg_bot.features.daily.storage import LISTED
from tg_bot.features.ladder import panels as ladder
from tg_bot.screens.answers import Done
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.windows import DAILY_SLOT, LADDER_SLOT, Pane


async def show_daily(request: Request, in_place: bool = False) -> None:
    card = panels.card(await tries.today(request, request.person.id), request.setup.bot, request.t)
    request.ask(DAILY_SLOT, card.in_chat(request.setup.app, request.t), in_place)
    if card.is_pending:
        tries.refresh_card_soon(request, request.person.id)


async def play_daily(request: Request) -> None:
    game = await tries.play_daily(request, request.person, request.press.game)
    await (request.show(game, Pane.HAND) if game else show_daily(request))


async def show_par_line(request: Request) -> None:
    day = request.press.game
    game = await tries.par_line(request, request.person, day)
    request.reply(
        "par", panels.par_line(day, match_view(game), story_of(game.running.game), request.t)
    )


async def set_reminder(request: Request) -> None:
    if request.press.choice not in (ON, OFF):
        raise Refused(Why.UNKNOWN_BUTTON)
    wanted = request.press.choice == ON
    await reminders.switch(request.work, request.person.id, wanted)
    await show_daily(request, in_place=True)
    request.toast(Done.REMINDER_ON if wanted else Done.BELL_OFF)


async def show_ladder(request: Request) -> None:
    card = ladder.card(*await tries.ladder(request, request.person.id), request.t)
    request.ask(LADDER_SLOT, card.in_chat(request.setup.app, request.t))


async def climb(request: Request) -> None:
    await request.show(await tries.climb(request, request.person, request.press.game), Pane.HAND)


async def rank_the_group(request: Request) -> None:
    if request.sender:
        await ranking.join_ranking(request.work, await request.group(), request.sender.id)
    request.reply("daily", await _ranking(request))


async def play_for_the_group(request: Request) -> None:
    """Whoever has no result to add is sent to play for one."""
    score = await ranking.join_ranking(request.work, await request.group(), request.person.id)
    if not (score and request.press.choice == panels.ADD_RESULT):
        request.go_private(request.press)
        return
    chat, message, listed = request.incoming.chat, request.incoming.message, await _ranking(request)
    is_current = chat == (await request.group()).id and request.press.game == day_of(
        request.now.wall
    )
    if message and is_current:
        request.work.enqueue(Outgoing(chat, f"daily:{message}", Act.CLOSE, listed, message=message))
    else:
        request.reply("daily", listed)
    request.toast(Done.RESULT_ADDED)


async def _ranking(request: Request) -> Screen:
    present = [request.sender.id] if request.sender else []
    if lobby := await request.find_lobby():
        present += (player.id for player in lobby.members if player.is_person)
        present += lobby.playing_beside
    rows = await ranking.ranking(request.work, await request.group(), present)
    return panels.ranking(day_of(request.now.wall), rows, LISTED, request.t)
