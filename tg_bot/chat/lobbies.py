"""Opening a lobby, taking seats, and starting."""

from contextlib import suppress

from core.lobby import Lobby, Refused, Why, intents, lobby_view, rights, sides
from core.lobby.players import find
from core.lobby.presence import can_return
from tg_bot.actions.buttons import AS_CUP, Action
from tg_bot.chat import settings
from tg_bot.chat.request import Request
from tg_bot.screens import choices, controls
from tg_bot.screens import lobby as screens
from tg_bot.screens.answers import Done
from tg_bot.service import founding, seats
from tg_bot.store.trails import Trace
from tg_bot.store.windows import CHOICE_SLOT, Pane


async def new_game(request: Request) -> None:
    """Open the chat's lobby, or bring back the lobby, line or game that is there."""
    lobby = await request.lobby_or_new()
    lobby = await _open(request, lobby, with_a_seat=not (lobby.is_in_use and lobby.host))
    await request.show(lobby, Pane.BOARD if lobby.match and not lobby.waiting else Pane.LOBBY)


async def join(request: Request) -> None:
    person, lobby = request.person, await request.lobby_or_new()
    by_link = not request.incoming.in_group and not request.incoming.query
    if not person.reachable:
        await _begin_joining(request, lobby)
    elif game := await _seat_to_take_back(request, lobby):
        await request.perform(game, intents.Join(), any_game=True)
        request.toast(Done.BACK)
    elif by_link and (lobby.queued(person.id) or lobby.side_game_of(person.id)):
        await _enter(request, lobby)
    else:
        was_unready = lobby.is_unready(person.id)
        lobby = await request.perform(lobby, intents.Join(), any_game=True)
        done = _joined(lobby, person.id)
        request.toast(Done.READY if was_unready else done)
        if not request.incoming.query and (
            lobby.place or (lobby.match and done is not Done.IN_LINE)
        ):
            seated = screens.seated(lobby_view(lobby), request.own_t, done is Done.IN_LINE)
            request.tell_in_private(f"{lobby.id}:seated", seated, Trace.NOTICE)


async def leave(request: Request) -> None:
    lobby = await request.lobby()
    if lobby.solo and lobby.match:  # alone there is no way back, so it asks as 🏳 does
        await request.show(lobby, Pane.END_QUESTION)
    else:
        await request.perform(lobby, intents.Leave(), any_game=True)
        request.confirm(Done.LEFT)


async def add_computer(request: Request) -> None:
    await request.perform(await request.lobby(), intents.AddComputer())


async def start(request: Request) -> None:
    lobby = await request.lobby()
    intent = intents.Start(
        request.setup.new_seed(), anyway=request.press.action is Action.START_ANYWAY
    )
    await _start_or_ask(request, lobby, intent)


async def split(request: Request) -> None:
    lobby, press = await request.lobby(), request.press
    as_cup, anyway = press.choice == AS_CUP, press.action is Action.SPLIT_ANYWAY
    await _start_or_ask(
        request, lobby, intents.DealEveryone(press.turn, request.setup.new_seed(), as_cup, anyway)
    )


async def start_another(request: Request) -> None:
    await request.perform(await request.lobby(), intents.StartAnother(request.press.turn))


async def say_ready(request: Request) -> None:
    await request.perform(await request.lobby(), intents.SayReady(), any_game=True)
    request.toast(Done.READY)


async def ask_for_time(request: Request) -> None:
    lobby = await request.lobby()
    await request.perform(lobby, intents.AskForTime())
    request.toast(Done.MORE_TIME if lobby.self_start else Done.COUNTING_AGAIN)


async def wait_for_newcomers(request: Request) -> None:
    lobby = await request.lobby()
    starting = intents.DealEveryone(lobby.deals, seed=0) if lobby.line else intents.Start(seed=0)
    await request.check(lobby, starting)
    await request.hide(lobby, Pane.START_QUESTION)


async def rematch(request: Request) -> None:
    played, id = await request.lobby(), request.person.id
    lobby = await request.parent_of(played)
    if played.match and not played.parent:
        raise Refused(Why.GAME_RUNNING)
    rights.check_is_free(lobby, id)
    # In a group anyone may be tapping, so there it seats only those whom autopilot cost a seat.
    wants_a_seat = not request.incoming.in_group or await seats.ended_on_autopilot(
        request, played, id
    )
    if not lobby.place:
        await _enter(request, lobby)
    elif wants_a_seat and not lobby.queued(id):
        await join(request)
    elif lobby.match and not lobby.queued(id):
        raise Refused(Why.GAME_RUNNING)
    else:
        lobby = await _open(request, lobby, with_a_seat=lobby.is_vacant)
        opened = Done.LOBBY_IS_OPEN if lobby.queued(id) else Done.OPEN_WITHOUT_YOU
        request.toast(Done.IN_LINE if lobby.match else opened)


async def deal_again(request: Request) -> None:
    """A solo game's 🔁. With too few computers left for a game, it opens the lobby."""
    lobby = await _solo_lobby(request)
    if not lobby.player(request.person.id):
        lobby = await request.perform(lobby, intents.Join(), any_game=True)
    if lobby.missing:
        await _enter(request, lobby)
    else:
        await request.perform(lobby, intents.Start(request.setup.new_seed()), any_game=True)


async def set_up_again(request: Request) -> None:
    """The settings, below the lobby that has 🤖 and ▶️."""
    await _enter(request, await _solo_lobby(request))
    await settings.open_panel(request)


async def play_solo(request: Request) -> None:
    await _enter(request, await founding.lobby_for_solo(request, request.person))


async def invite_friends(request: Request) -> None:
    lobby, id = await request.load(request.person.friends_lobby), request.person.id
    if (
        not lobby
        or lobby.kept_out(id)
        or ((lobby.people or lobby.side_games) and not lobby.takes_part(id))
    ):
        await _enter(request, await founding.new_lobby_for_friends(request, request.person))
    elif lobby.games or lobby.deals:
        await request.show(lobby, Pane.CHOICE)
        request.ask(CHOICE_SLOT, choices.same_friends_or_new(lobby_view(lobby), request.t))
    else:
        await _enter(request, lobby)


async def invite_other_friends(request: Request) -> None:
    id = request.person.id
    if request.press.lobby != request.person.friends_lobby:  # a second tap
        await invite_friends(request)
        return
    if (
        (old := await request.load(request.press.lobby))
        and old.member(id)
        and not old.is_in_a_game(id)
    ):
        await request.perform(old, intents.Leave(), any_game=True)
    await _enter(request, await founding.new_lobby_for_friends(request, request.person))


async def _open(request: Request, lobby: Lobby, with_a_seat: bool) -> Lobby:
    """Someone who cannot have a seat still opens it."""
    if with_a_seat and request.sender and request.sender.reachable:
        with suppress(Refused):
            return await request.perform(lobby, intents.Join(), any_game=True)
    return await request.perform(lobby, intents.Open(), any_game=True)


async def _start_or_ask(request: Request, lobby: Lobby, intent: intents.Intent) -> None:
    try:
        # Whoever taps second hears that the game is on, not that their button is old.
        await request.perform(lobby, intent, any_game=lobby.match is not None)
    except Refused as refused:
        if refused.why is not Why.STILL_JOINING:
            raise
        await request.show(lobby, Pane.START_QUESTION)


async def _seat_to_take_back(request: Request, lobby: Lobby) -> Lobby | None:
    """The game in which autopilot has it: the one that they tapped, or else their own."""
    person = request.person.id
    for id in (await request.lobby_id(), sides.whereabouts(lobby, person)):
        if (game := await request.load(id)) and can_return(game, person):
            return game
    return None


def _joined(lobby: Lobby, person: int) -> Done:
    if find(lobby.waiting, person):
        return Done.IN_LINE
    return Done.JOINED_NEXT if lobby.match else Done.JOINED


async def _solo_lobby(request: Request) -> Lobby:
    lobby = await request.lobby()
    if not lobby.solo:
        raise Refused(Why.UNKNOWN_BUTTON)
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
    return lobby


async def _begin_joining(request: Request, lobby: Lobby) -> None:
    lobby = await request.perform(lobby, intents.BeginJoining(), any_game=True)
    request.go_private(controls.press(lobby_view(lobby), Action.JOIN))
    if request.incoming.query:
        return
    if lobby.match:
        player, bot = request.person.player, request.setup.bot
        request.reply(
            "finish_joining", screens.finish_joining(lobby_view(lobby), player, bot, request.t)
        )
    else:
        await request.show(lobby, Pane.JOIN_PROMPT, about=request.person.id)


async def _enter(request: Request, lobby: Lobby) -> None:
    """Sit down if need be, and see what is going on."""
    id = request.person.id
    if own := lobby.side_game_of(id) and await request.load(sides.whereabouts(lobby, id)):
        await request.show(own, Pane.HAND)
        return
    intent = intents.Open() if lobby.queued(id) else intents.Join()
    lobby = await request.perform(lobby, intent, any_game=True)
    if not lobby.match or (find(lobby.waiting, id) and not lobby.place):
        await request.show(lobby, Pane.LOBBY)
    else:
        await request.show(lobby, Pane.HAND if lobby.match.is_played_by(id) else Pane.BOARD)
