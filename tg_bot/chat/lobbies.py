"""Opening a lobby, taking seats, and starting."""

from contextlib import suppress

from core.lobby import Lobby, Refused, Why, intents, lobby_view, rights, sides
from core.lobby.players import find
from core.lobby.presence import can_return
from tg_bot.chat import settings
from tg_bot.chat.request import Visit
from tg_bot.screens import choices, controls
from tg_bot.screens import lobby as screens
from tg_bot.screens.answers import Done
from tg_bot.screens.buttons import AS_CUP, Action
from tg_bot.service import founding, seats
from tg_bot.store.trails import Trace
from tg_bot.store.windows import CHOICE_SLOT, Pane


async def new_game(visit: Visit) -> None:
    """Open the chat's lobby, or bring back the lobby, line or game that is there."""
    lobby = await visit.lobby_or_new()
    lobby = await _open(visit, lobby, with_a_seat=not (lobby.is_in_use and lobby.host))
    await visit.show(lobby, Pane.BOARD if lobby.match and not lobby.waiting else Pane.LOBBY)


async def join(visit: Visit) -> None:
    person, lobby = visit.person, await visit.lobby_or_new()
    by_link = not visit.incoming.in_group and not visit.incoming.query
    if not person.reachable:
        await _begin_joining(visit, lobby)
    elif game := await _seat_to_take_back(visit, lobby):
        await visit.perform(game, intents.Join(), any_game=True)
        visit.toast(Done.BACK)
    elif by_link and (lobby.queued(person.id) or lobby.side_game_of(person.id)):
        await _enter(visit, lobby)
    else:
        was_unready = lobby.is_unready(person.id)
        lobby = await visit.perform(lobby, intents.Join(), any_game=True)
        done = _joined(lobby, person.id)
        visit.toast(Done.READY if was_unready else done)
        if not visit.incoming.query and (lobby.place or (lobby.match and done is not Done.IN_LINE)):
            seated = screens.seated(lobby_view(lobby), visit.own_t, done is Done.IN_LINE)
            visit.tell_in_private(f"{lobby.id}:seated", seated, Trace.NOTICE)


async def leave(visit: Visit) -> None:
    lobby = await visit.lobby()
    if lobby.solo and lobby.match:  # alone there is no way back, so it asks as 🏳 does
        await visit.show(lobby, Pane.END_QUESTION)
    else:
        await visit.perform(lobby, intents.Leave(), any_game=True)
        visit.confirm(Done.LEFT)


async def add_computer(visit: Visit) -> None:
    await visit.perform(await visit.lobby(), intents.AddComputer())


async def start(visit: Visit) -> None:
    lobby = await visit.lobby()
    intent = intents.Start(seats.new_seed(), anyway=visit.press.action is Action.START_ANYWAY)
    await _start_or_ask(visit, lobby, intent)


async def split(visit: Visit) -> None:
    lobby, press = await visit.lobby(), visit.press
    as_cup, anyway = press.choice == AS_CUP, press.action is Action.SPLIT_ANYWAY
    await _start_or_ask(
        visit, lobby, intents.DealEveryone(press.turn, seats.new_seed(), as_cup, anyway)
    )


async def start_another(visit: Visit) -> None:
    await visit.perform(await visit.lobby(), intents.StartAnother(visit.press.turn))


async def say_ready(visit: Visit) -> None:
    await visit.perform(await visit.lobby(), intents.SayReady(), any_game=True)
    visit.toast(Done.READY)


async def ask_for_time(visit: Visit) -> None:
    lobby = await visit.lobby()
    await visit.perform(lobby, intents.AskForTime())
    visit.toast(Done.MORE_TIME if lobby.self_start else Done.COUNTING_AGAIN)


async def wait_for_newcomers(visit: Visit) -> None:
    lobby = await visit.lobby()
    starting = intents.DealEveryone(lobby.deals, seed=0) if lobby.line else intents.Start(seed=0)
    await visit.check(lobby, starting)
    await visit.hide(lobby, Pane.START_QUESTION)


async def rematch(visit: Visit) -> None:
    played, id = await visit.lobby(), visit.person.id
    lobby = await visit.parent_of(played)
    if played.match and not played.parent:
        raise Refused(Why.GAME_RUNNING)
    rights.check_is_free(lobby, id)
    # In a group anyone may be tapping, so there it seats only those whom autopilot cost a seat.
    wants_a_seat = not visit.incoming.in_group or await seats.ended_on_autopilot(visit, played, id)
    if not lobby.place:
        await _enter(visit, lobby)
    elif wants_a_seat and not lobby.queued(id):
        await join(visit)
    elif lobby.match and not lobby.queued(id):
        raise Refused(Why.GAME_RUNNING)
    else:
        lobby = await _open(visit, lobby, with_a_seat=lobby.is_vacant)
        opened = Done.LOBBY_IS_OPEN if lobby.queued(id) else Done.OPEN_WITHOUT_YOU
        visit.toast(Done.IN_LINE if lobby.match else opened)


async def deal_again(visit: Visit) -> None:
    """A solo game's 🔁. With too few computers left for a game, it opens the lobby."""
    lobby = await _solo_lobby(visit)
    if not lobby.player(visit.person.id):
        lobby = await visit.perform(lobby, intents.Join(), any_game=True)
    if lobby.missing:
        await _enter(visit, lobby)
    else:
        await visit.perform(lobby, intents.Start(seats.new_seed()), any_game=True)


async def set_up_again(visit: Visit) -> None:
    """The settings, below the lobby that has 🤖 and ▶️."""
    await _enter(visit, await _solo_lobby(visit))
    await settings.open_panel(visit)


async def play_solo(visit: Visit) -> None:
    await _enter(visit, await founding.lobby_for_solo(visit, visit.person))


async def invite_friends(visit: Visit) -> None:
    lobby, id = await visit.load(visit.person.friends_lobby), visit.person.id
    if (
        not lobby
        or lobby.kept_out(id)
        or ((lobby.people or lobby.side_games) and not lobby.takes_part(id))
    ):
        await _enter(visit, await founding.new_lobby_for_friends(visit, visit.person))
    elif lobby.games or lobby.deals:
        await visit.show(lobby, Pane.CHOICE)
        visit.ask(CHOICE_SLOT, choices.same_friends_or_new(lobby_view(lobby), visit.t))
    else:
        await _enter(visit, lobby)


async def invite_other_friends(visit: Visit) -> None:
    id = visit.person.id
    if visit.press.lobby != visit.person.friends_lobby:  # a second tap
        await invite_friends(visit)
        return
    if (old := await visit.load(visit.press.lobby)) and old.member(id) and not old.is_in_a_game(id):
        await visit.perform(old, intents.Leave(), any_game=True)
    await _enter(visit, await founding.new_lobby_for_friends(visit, visit.person))


async def _open(visit: Visit, lobby: Lobby, with_a_seat: bool) -> Lobby:
    """Someone who cannot have a seat still opens it."""
    if with_a_seat and visit.sender and visit.sender.reachable:
        with suppress(Refused):
            return await visit.perform(lobby, intents.Join(), any_game=True)
    return await visit.perform(lobby, intents.Open(), any_game=True)


async def _start_or_ask(visit: Visit, lobby: Lobby, intent: intents.Intent) -> None:
    try:
        # Whoever taps second hears that the game is on, not that their button is old.
        await visit.perform(lobby, intent, any_game=lobby.match is not None)
    except Refused as refused:
        if refused.why is not Why.STILL_JOINING:
            raise
        await visit.show(lobby, Pane.START_QUESTION)


async def _seat_to_take_back(visit: Visit, lobby: Lobby) -> Lobby | None:
    """The game in which autopilot has it: the one that they tapped, or else their own."""
    person = visit.person.id
    for id in (await visit.lobby_id(), sides.whereabouts(lobby, person)):
        if (game := await visit.load(id)) and can_return(game, person):
            return game
    return None


def _joined(lobby: Lobby, person: int) -> Done:
    if find(lobby.waiting, person):
        return Done.IN_LINE
    return Done.JOINED_NEXT if lobby.match else Done.JOINED


async def _solo_lobby(visit: Visit) -> Lobby:
    lobby = await visit.lobby()
    if not lobby.solo:
        raise Refused(Why.UNKNOWN_BUTTON)
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
    return lobby


async def _begin_joining(visit: Visit, lobby: Lobby) -> None:
    lobby = await visit.perform(lobby, intents.BeginJoining(), any_game=True)
    visit.go_private(controls.press(lobby_view(lobby), Action.JOIN))
    if visit.incoming.query:
        return
    if lobby.match:
        player, bot = visit.person.player, visit.setup.bot
        visit.reply(
            "finish_joining", screens.finish_joining(lobby_view(lobby), player, bot, visit.t)
        )
    else:
        await visit.show(lobby, Pane.JOIN_PROMPT, about=visit.person.id)


async def _enter(visit: Visit, lobby: Lobby) -> None:
    """Sit down if need be, and see what is going on."""
    id = visit.person.id
    if own := lobby.side_game_of(id) and await visit.load(sides.whereabouts(lobby, id)):
        await visit.show(own, Pane.HAND)
        return
    intent = intents.Open() if lobby.queued(id) else intents.Join()
    lobby = await visit.perform(lobby, intent, any_game=True)
    if not lobby.match or (find(lobby.waiting, id) and not lobby.place):
        await visit.show(lobby, Pane.LOBBY)
    else:
        await visit.show(lobby, Pane.HAND if lobby.match.is_played_by(id) else Pane.BOARD)
