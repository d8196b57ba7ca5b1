"""Today's deal and the ladder."""

from core.challenges.progress import day_of
from core.lobby import Refused, Why, match_view
from core.results.story import story_of
from tg_bot.chat.request import Visit
from tg_bot.content import Screen
from tg_bot.features.daily import panels, ranking, reminders, tries
from tg_bot.features.daily.storage import LISTED
from tg_bot.features.ladder import panels as ladder
from tg_bot.screens.answers import Done
from tg_bot.screens.buttons import OFF, ON
from tg_bot.store.outgoing import Act, Post
from tg_bot.store.windows import DAILY_SLOT, LADDER_SLOT, Pane


async def show_daily(visit: Visit, in_place: bool = False) -> None:
    card = panels.card(await tries.today(visit, visit.person.id), visit.setup.bot, visit.t)
    visit.ask(DAILY_SLOT, card.in_chat(visit.setup.app, visit.t), in_place)
    if card.is_pending:
        tries.refresh_card_soon(visit, visit.person.id)


async def play_daily(visit: Visit) -> None:
    game = await tries.play_daily(visit, visit.person, visit.press.game)
    await (visit.show(game, Pane.HAND) if game else show_daily(visit))


async def show_par_line(visit: Visit) -> None:
    day = visit.press.game
    game = await tries.par_line(visit, visit.person, day)
    visit.reply("par", panels.par_line(day, match_view(game), story_of(game.running.game), visit.t))


async def set_reminder(visit: Visit) -> None:
    if visit.press.choice not in (ON, OFF):
        raise Refused(Why.UNKNOWN_BUTTON)
    wanted = visit.press.choice == ON
    await reminders.switch(visit.work, visit.person.id, wanted)
    await show_daily(visit, in_place=True)
    visit.toast(Done.REMINDER_ON if wanted else Done.BELL_OFF)


async def show_ladder(visit: Visit) -> None:
    card = ladder.card(*await tries.ladder(visit, visit.person.id), visit.t)
    visit.ask(LADDER_SLOT, card.in_chat(visit.setup.app, visit.t))


async def climb(visit: Visit) -> None:
    await visit.show(await tries.climb(visit, visit.person, visit.press.game), Pane.HAND)


async def rank_the_group(visit: Visit) -> None:
    if visit.sender:
        await ranking.join_ranking(visit.work, await visit.group(), visit.sender.id)
    visit.reply("daily", await _ranking(visit))


async def play_for_the_group(visit: Visit) -> None:
    """Whoever has no result to add is sent to play for one."""
    score = await ranking.join_ranking(visit.work, await visit.group(), visit.person.id)
    if not (score and visit.press.choice == panels.ADD_RESULT):
        visit.go_private(visit.press)
        return
    chat, message, listed = visit.incoming.chat, visit.incoming.message, await _ranking(visit)
    is_current = chat == (await visit.group()).id and visit.press.game == day_of(visit.now.wall)
    if message and is_current:
        visit.work.post(Post(chat, f"daily:{message}", Act.CLOSE, listed, message=message))
    else:
        visit.reply("daily", listed)
    visit.toast(Done.RESULT_ADDED)


async def _ranking(visit: Visit) -> Screen:
    present = [visit.sender.id] if visit.sender else []
    if lobby := await visit.find_lobby():
        present += (player.id for player in lobby.members if player.is_person)
        present += lobby.playing_beside
    rows = await ranking.ranking(visit.work, await visit.group(), present)
    return panels.ranking(day_of(visit.now.wall), rows, LISTED, visit.t)
