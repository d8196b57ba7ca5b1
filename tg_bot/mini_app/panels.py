"""The buttons of today's deal and the ladder. A page sends the same data as a tap in the chat."""

from core.lobby import Lobby, Refused, Why
from tg_bot.actions.buttons import ON, Action, Press, read_link, read_press
from tg_bot.features.daily import panels, reminders, tries
from tg_bot.features.ladder import panels as ladder
from tg_bot.locales import Language
from tg_bot.mini_app.player_views import replay_steps
from tg_bot.screens.answers import refusal
from tg_bot.screens.page import sheets
from tg_bot.screens.page.frames import Leaflet, Par, Pressed
from tg_bot.service.context import Context
from tg_bot.service.watching import Snapshot
from tg_bot.store.page_presence import NOBODY
from tg_bot.store.records import PERSON, Log, Person


async def answer(
    data: str, lobby_id: str | None, person: int, t: Language, context: Context
) -> Lobby | Leaflet | Par | Pressed:
    """The game to go to, or a frame. Doing any of these twice is doing it once."""
    try:
        with context.work.undone_by(Refused):
            return await _answer(context, read_link(data) or read_press(data), lobby_id, person, t)
    except Refused as refused:
        return Pressed(type="pressed", refusal=refusal(refused.why, t))


async def _answer(
    context: Context, press: Press | None, lobby_id: str | None, person: int, t: Language
) -> Lobby | Leaflet | Par:
    match press:
        case Press(Action.DAILY):
            return await _daily_card(context, person, t)
        case Press(Action.PLAY_DAILY, game=day):
            player = await _known(context, person)
            await tries.count_for_group(context, person, lobby_id)
            game = await tries.play_daily(context, player, day, on_page=True)
            return game or await _daily_card(context, person, t)
        case Press(Action.REMIND, choice=choice):
            await reminders.switch(context.work, (await _known(context, person)).id, choice == ON)
            return await _daily_card(context, person, t)
        case Press(Action.PAR_LINE, game=day):
            won = await tries.par_line(context, await _known(context, person), day)
            steps = replay_steps(Snapshot(won, won.games, Log(won), NOBODY, context.now), t)
            return Par(type="par", title=panels.way_to_par(day, t), steps=list(steps))
        case Press(Action.LADDER):
            return sheets.leaflet(ladder.card(*await tries.ladder(context, person), t), t)
        case Press(Action.CLIMB, game=step):
            player = await _known(context, person)
            return await tries.climb(context, player, step, on_page=True)
    raise Refused(Why.UNKNOWN_BUTTON)


async def _daily_card(context: Context, person: int, t: Language) -> Leaflet:
    seen = await tries.today(context, person)
    return sheets.leaflet(panels.card(seen, context.setup.bot, t), t)


async def _known(context: Context, person: int) -> Person:
    """Nothing is stored of a spectator, and a game needs a chat to fall back on."""
    known = await context.work.get(PERSON, person)
    if not (known and known.reachable):
        raise Refused(Why.NO_PRIVATE_CHAT)
    return known
