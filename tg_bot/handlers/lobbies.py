"""Opening a lobby, taking seats, and starting."""

import secrets
from dataclasses import replace

from core.lobby import Lobby, Refused, Why, playing, seating, without_secrets
from core.lobby.presence import presence_of
from tg_bot.announce.destinations import hand_post, main_post, private
from tg_bot.handlers.visit import Ask
from tg_bot.screens import controls, rules
from tg_bot.screens import lobby as screens
from tg_bot.screens.answers import Done
from tg_bot.screens.buttons import Action
from tg_bot.service.bells import set_bell

MAX_SEATS_PER_PERSON = 20
SOLO_COMPUTERS = 2


def new_seed() -> int:
    return secrets.randbits(128)


async def new_game(ask: Ask) -> None:
    """Open the chat's lobby, or bring back the lobby or game that is there."""
    lobby = await ask.lobby_or_new()
    lobby = await ask.save(seating.open_up(lobby, ask.player if ask.sender else None, ask.now))
    ask.work.post(main_post(lobby, ask.here(lobby), ask.setup.bot))


async def join(ask: Ask) -> None:
    player, lobby = ask.player, await ask.lobby_or_new()
    if not ask.person.reachable:
        lobby = await ask.save(seating.expect(lobby, player, ask.now))
        ask.go_private(controls.press(lobby, Action.JOIN))
        if not ask.request.query:
            prompt = screens.finish_joining(without_secrets(lobby), player, ask.setup.bot, ask.t)
            ask.reply("finish_joining", prompt)
        return
    presence = presence_of(lobby, player.id)
    lobby = await _seat(ask, lobby)
    if presence is not presence_of(lobby, player.id):
        ask.toast(Done.BACK)
        return
    ask.toast(Done.JOINED_NEXT if lobby.match else Done.JOINED)
    if not ask.request.query and (lobby.place or lobby.match):
        to = private(player)
        ask.work.post(to.notify(lobby, "seated", screens.seated(without_secrets(lobby), to.t)))


async def leave(ask: Ask) -> None:
    await ask.save(seating.leave(await ask.lobby(), ask.person.id, ask.now))
    ask.confirm(Done.LEFT)


async def add_computer(ask: Ask) -> None:
    await ask.save(seating.add_computer(await ask.current_lobby(), ask.person.id, ask.now))


async def start(ask: Ask) -> None:
    lobby = await ask.lobby()
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
    lobby = await ask.current_lobby()
    started = playing.start(lobby, ask.person.id, new_seed(), ask.now)
    if lobby.newcomers and ask.press.action is not Action.START_ANYWAY:
        to = ask.here(lobby)
        ask.work.post(to.show_anew(lobby, "question", screens.ask_to_start(lobby, to.t)))
    else:
        await ask.save(started)


async def rematch(ask: Ask) -> None:
    lobby = await ask.lobby()
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
    if ask.request.in_group or lobby.player(ask.person.id):
        reopened = await ask.save(seating.open_up(lobby, ask.player, ask.now))
    else:
        reopened = await _seat(ask, lobby)
    if lobby.place:
        ask.toast(Done.LOBBY_IS_OPEN)
    else:
        ask.work.post(main_post(reopened, ask.here(lobby), ask.setup.bot))


async def play_solo(ask: Ask) -> None:
    lobby = await ask.load(ask.person.solo_lobby)
    if not lobby:
        lobby = await ask.new_lobby(None, solo=True)
        await ask.update_sender(replace(ask.person, solo_lobby=lobby.id))
        lobby = seating.open_up(lobby, ask.player, ask.now)
        for _ in range(SOLO_COMPUTERS):
            lobby = seating.add_computer(lobby, ask.person.id, ask.now)
    await _enter(ask, lobby)


async def invite_friends(ask: Ask) -> None:
    lobby = await ask.load(ask.person.friends_lobby)
    if not lobby or (lobby.people and not lobby.player(ask.person.id)):
        lobby = await ask.new_lobby(None)
        await ask.update_sender(replace(ask.person, friends_lobby=lobby.id))
    await _enter(ask, lobby)


async def bell(ask: Ask) -> None:
    lobby = without_secrets(await ask.lobby())
    if not lobby.place:
        raise Refused(Why.UNKNOWN_BUTTON)
    if not ask.person.reachable:
        ask.go_private(ask.press)
        return
    # The lobby's button switches it over. A link only ever turns it on, and 🔕 off.
    wanted = ask.press.action is Action.BELL and (None if ask.request.query else True)
    is_on = await set_bell(ask.work, lobby.place.chat, ask.person.id, wanted)
    ask.toast(Done.BELL_ON if is_on else Done.BELL_OFF)
    if is_on and not ask.request.query:
        ask.reply(f"bell:{lobby.id}", screens.bell_is_on(lobby, ask.t))


async def _enter(ask: Ask, lobby: Lobby) -> None:
    if not lobby.player(ask.person.id):
        lobby = await _seat(ask, lobby)
    lobby = await ask.save(seating.open_up(lobby, ask.player, ask.now))
    if presence_of(lobby, ask.person.id):
        ask.work.post(hand_post(lobby, ask.player))
    else:
        ask.work.post(main_post(lobby, ask.here(lobby), ask.setup.bot))


async def _seat(ask: Ask, lobby: Lobby) -> Lobby:
    person = ask.person
    joined = seating.join(lobby, person.player, ask.now)
    elsewhere = [other for other in await ask.lobbies_of(person.id) if other.id != lobby.id]
    if sum(bool(other.player(person.id)) for other in elsewhere) >= MAX_SEATS_PER_PERSON:
        raise Refused(Why.TOO_MANY_GAMES)
    if not person.introduced:
        to = private(person.player)
        introduction = rules.introduction(lobby.settings.rules.goal, to.t)
        ask.work.post(to.notify(lobby, "introduction", introduction))
        await ask.update_sender(replace(person, introduced=True))
    return await ask.save(joined)
