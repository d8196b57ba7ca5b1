"""Opening a lobby, taking seats, and starting."""

from contextlib import suppress
from dataclasses import replace

from core.lobby import Lobby, Refused, Why, intents, lobby_view, sides
from core.lobby.players import find
from core.lobby.presence import can_return
from tg_bot.actions import entering, table
from tg_bot.actions.buttons import CHOSEN, deep_link
from tg_bot.actions.offers import action_of
from tg_bot.chat import settings
from tg_bot.chat.request import Request
from tg_bot.content import Answer
from tg_bot.screens import choices
from tg_bot.screens import lobby as screens
from tg_bot.service import founding, people
from tg_bot.store.outgoing import Trace
from tg_bot.store.records import LOG, PERSON, Person, log_id
from tg_bot.store.windows import CHOICE_SLOT, Pane


async def new_game(request: Request) -> None:
    """Open the chat's lobby, or bring back the lobby, line or game that is there."""
    lobby, opened = await request.lobby_or_new(), None
    if request.sender and request.sender.can_play and not (lobby.is_in_use and lobby.host):
        with suppress(Refused):  # someone who cannot have a seat still opens it
            opened = await request.act(lobby, intents.Join())
    lobby = opened or await request.act(lobby, intents.Open())
    await request.show(lobby, Pane.BOARD if lobby.match and not lobby.waiting else Pane.LOBBY)


async def join(request: Request) -> None:
    person, lobby = await _about_to_play(request), await request.lobby_or_new()
    by_link = not request.incoming.in_group and not request.incoming.query
    has_a_place = lobby.queued(person.id)
    if not person.can_play:
        await _begin_joining(request, lobby)
    elif game := await _seat_to_take_back(request, lobby):
        await request.perform(table.JOIN, game)
    elif by_link and (lobby.is_in_a_game(person.id) or (has_a_place and not lobby.place)):
        await _enter(request, lobby)
    elif has_a_place and (by_link or person.app_only) and not lobby.is_unready(person.id):
        _confirm_seat(request, lobby)
    else:
        _confirm_seat(request, await request.perform(table.JOIN, lobby))


def _confirm_seat(request: Request, lobby: Lobby) -> None:
    """A newcomer is shown their private chat, but has the seat even if they do not press Start."""
    seen, t = lobby_view(lobby), request.own_t
    is_in_line = find(lobby.waiting, request.person.id) is not None
    if request.person.app_only:
        link = deep_link(request.context.setup.bot, table.JOIN.press(seen))
        request.answer = Answer(screens.where_to_play(t), url=link)
        request.echo("seated")
    elif not request.incoming.query and (lobby.place or (lobby.match and not is_in_line)):
        seated = screens.seated(seen, t, is_in_line)
        request.tell_in_private(f"{lobby.id}:seated", seated, Trace.NOTICE)


async def leave(request: Request) -> None:
    lobby = await request.lobby()
    if lobby.solo and lobby.match:  # alone there is no way back, so it asks as 🏳 does
        await request.show(lobby, Pane.END_QUESTION)
    else:
        await request.perform(table.LEAVE, lobby)
        request.echo("left")


async def deal(request: Request) -> None:
    """Any of the ways to start. It asks first if there are only two, or somebody is joining."""
    lobby, action = await request.lobby(), action_of(request.press)
    assert action
    try:
        # Whoever taps second hears that the game is on, not that their button is old.
        await request.perform(action, lobby, any_game=lobby.match is not None)
    except Refused as refused:
        is_short_of_one = refused.why is Why.TOO_FEW and lobby.is_a_pair
        if not (is_short_of_one or refused.why is Why.STILL_JOINING):
            raise
        await request.show(lobby, Pane.START_QUESTION)


async def rematch(request: Request) -> None:
    played, person = await request.lobby(), request.person
    if played.solo:  # alone, this name only opens the lobby, and `DEAL_AGAIN` deals
        await _enter(request, await _solo_lobby(request))
        return
    lobby = await request.context.parent_of(played)
    # In a group anyone may be tapping, so there it seats only those whom autopilot cost a seat.
    wants_a_seat = not request.incoming.in_group or await _ended_on_autopilot(request, played)
    person = await _about_to_play(request) if wants_a_seat else person
    if wants_a_seat and not (person.can_play or played.match or lobby.queued(person.id)):
        await _begin_joining(request, lobby)
        return
    is_seated = person.can_play and (wants_a_seat or lobby.is_vacant)
    choice = "" if is_seated else table.WITHOUT_A_SEAT
    lobby = await request.perform(table.REMATCH, played, choice=choice)
    if not lobby.place:
        await request.show_own_place(lobby)


async def deal_again(request: Request) -> None:
    """With too few computers left for a game, it opens the lobby."""
    lobby = await request.perform(table.DEAL_AGAIN, await _solo_lobby(request))
    if not lobby.match:
        await request.show(lobby, Pane.LOBBY)


async def set_up_again(request: Request) -> None:
    """The settings, below the lobby that has 🤖 and ▶️."""
    await _enter(request, await _solo_lobby(request))
    await settings.open_panel(request)


async def invite_friends(request: Request) -> None:
    lobby = await founding.lobby_for_friends(request.context, request.person)
    if lobby.has_dealt and request.press.choice != CHOSEN:
        await request.show(lobby, Pane.CHOICE)
        request.ask(CHOICE_SLOT, choices.same_friends_or_new(lobby_view(lobby), request.t))
    else:
        await _enter(request, lobby)


async def _about_to_play(request: Request) -> Person:
    """Where 🎮 opens over the group, a newcomer needs no private chat."""
    context, person = request.context, request.person
    if context.setup.links.open_the_app and not await context.work.get(PERSON, person.id):
        request.sender = replace(person, app_only=not person.reachable)
        await people.update(context, request.sender)
    return request.person


async def _ended_on_autopilot(request: Request, lobby: Lobby) -> bool:
    """Whether that is how its last game ended for the sender, which cost them their seat."""
    log = await request.context.work.get(LOG, log_id(lobby.id, lobby.games))
    seats = log.lobby.running.seats if log else ()
    return any(seat.player.id == request.person.id and seat.is_on_autopilot for seat in seats)


async def _seat_to_take_back(request: Request, lobby: Lobby) -> Lobby | None:
    """The game in which autopilot has it: the one that they tapped, or else their own."""
    person = request.person.id
    for id in (await request.lobby_id(), sides.whereabouts(lobby, person)):
        if (game := await request.context.load(id)) and can_return(game, person):
            return game
    return None


async def _solo_lobby(request: Request) -> Lobby:
    lobby = await request.lobby()
    if not lobby.solo:
        raise Refused(Why.UNKNOWN_BUTTON)
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
    return lobby


async def _begin_joining(request: Request, lobby: Lobby) -> None:
    lobby = await request.act(lobby, intents.BeginJoining())
    request.go_private(table.JOIN.press(lobby_view(lobby)))
    if request.incoming.query:
        return
    if lobby.match:
        player, bot = request.person.player, request.context.setup.bot
        prompt = screens.finish_joining(lobby_view(lobby), player, bot, request.t)
        request.reply("finish_joining", prompt)
    else:
        await request.show(lobby, Pane.JOIN_PROMPT, about=request.person.id)


async def _enter(request: Request, lobby: Lobby) -> None:
    """Sit down if need be, and see what is going on."""
    await request.show_own_place(await entering.enter(request.context, request.caller, lobby))
