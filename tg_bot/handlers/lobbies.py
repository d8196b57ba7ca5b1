"""Opening a lobby, taking seats, and starting."""

import secrets
from dataclasses import replace

from core.lobby import Lobby, Refused, Why, playing, seating, without_secrets
from core.lobby.presence import presence_of
from tg_bot.announce.destinations import hand_post, main_post, private
from tg_bot.handlers.visit import Visit
from tg_bot.screens import controls, rules
from tg_bot.screens import lobby as screens
from tg_bot.screens.answers import Done
from tg_bot.screens.buttons import Action
from tg_bot.service.bells import set_bell

MAX_SEATS_PER_PERSON = 20
SOLO_COMPUTERS = 2


def new_seed() -> int:
    return secrets.randbits(128)


async def new_game(visit: Visit) -> None:
    """Open the chat's lobby, or bring back the lobby or game that is there."""
    lobby = await visit.lobby_or_new()
    lobby = await visit.save(
        seating.open_up(lobby, visit.player if visit.sender else None, visit.now)
    )
    visit.work.post(main_post(lobby, visit.here(lobby), visit.setup.bot))


async def join(visit: Visit) -> None:
    player, lobby = visit.player, await visit.lobby_or_new()
    if not visit.person.reachable:
        lobby = await visit.save(seating.expect(lobby, player, visit.now))
        visit.go_private(controls.press(lobby, Action.JOIN))
        if not visit.incoming.query:
            prompt = screens.finish_joining(
                without_secrets(lobby), player, visit.setup.bot, visit.t
            )
            visit.reply("finish_joining", prompt)
        return
    presence = presence_of(lobby, player.id)
    lobby = await _seat(visit, lobby)
    if presence is not presence_of(lobby, player.id):
        visit.toast(Done.BACK)
        return
    visit.toast(Done.JOINED_NEXT if lobby.match else Done.JOINED)
    if not visit.incoming.query and (lobby.place or lobby.match):
        to = private(player)
        visit.work.post(to.notify(lobby, "seated", screens.seated(without_secrets(lobby), to.t)))


async def leave(visit: Visit) -> None:
    await visit.save(seating.leave(await visit.lobby(), visit.person.id, visit.now))
    visit.confirm(Done.LEFT)


async def add_computer(visit: Visit) -> None:
    await visit.save(seating.add_computer(await visit.current_lobby(), visit.person.id, visit.now))


async def start(visit: Visit) -> None:
    lobby = await visit.lobby()
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
    lobby = await visit.current_lobby()
    started = playing.start(lobby, visit.person.id, new_seed(), visit.now)
    if lobby.newcomers and visit.press.action is not Action.START_ANYWAY:
        to = visit.here(lobby)
        visit.work.post(to.show_anew(lobby, "question", screens.ask_to_start(lobby, to.t)))
    else:
        await visit.save(started)


async def rematch(visit: Visit) -> None:
    lobby = await visit.lobby()
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
    if visit.incoming.in_group or lobby.player(visit.person.id):
        reopened = await visit.save(seating.open_up(lobby, visit.player, visit.now))
    else:
        reopened = await _seat(visit, lobby)
    if lobby.place:
        visit.toast(Done.LOBBY_IS_OPEN)
    else:
        visit.work.post(main_post(reopened, visit.here(lobby), visit.setup.bot))


async def play_solo(visit: Visit) -> None:
    lobby = await visit.load(visit.person.solo_lobby)
    if not lobby:
        lobby = await visit.new_lobby(None, solo=True)
        await visit.update_sender(replace(visit.person, solo_lobby=lobby.id))
        lobby = seating.open_up(lobby, visit.player, visit.now)
        for _ in range(SOLO_COMPUTERS):
            lobby = seating.add_computer(lobby, visit.person.id, visit.now)
    await _enter(visit, lobby)


async def invite_friends(visit: Visit) -> None:
    lobby = await visit.load(visit.person.friends_lobby)
    if not lobby or (lobby.people and not lobby.player(visit.person.id)):
        lobby = await visit.new_lobby(None)
        await visit.update_sender(replace(visit.person, friends_lobby=lobby.id))
    await _enter(visit, lobby)


async def bell(visit: Visit) -> None:
    lobby = without_secrets(await visit.lobby())
    if not lobby.place:
        raise Refused(Why.UNKNOWN_BUTTON)
    if not visit.person.reachable:
        visit.go_private(visit.press)
        return
    # The lobby's button switches it over. A link only ever turns it on, and 🔕 off.
    wanted = visit.press.action is Action.BELL and (None if visit.incoming.query else True)
    is_on = await set_bell(visit.work, lobby.place.chat, visit.person.id, wanted)
    visit.toast(Done.BELL_ON if is_on else Done.BELL_OFF)
    if is_on and not visit.incoming.query:
        visit.reply(f"bell:{lobby.id}", screens.bell_is_on(lobby, visit.t))


async def _enter(visit: Visit, lobby: Lobby) -> None:
    if not lobby.player(visit.person.id):
        lobby = await _seat(visit, lobby)
    lobby = await visit.save(seating.open_up(lobby, visit.player, visit.now))
    if presence_of(lobby, visit.person.id):
        visit.work.post(hand_post(lobby, visit.player))
    else:
        visit.work.post(main_post(lobby, visit.here(lobby), visit.setup.bot))


async def _seat(visit: Visit, lobby: Lobby) -> Lobby:
    person = visit.person
    joined = seating.join(lobby, person.player, visit.now)
    elsewhere = [other for other in await visit.lobbies_of(person.id) if other.id != lobby.id]
    if sum(bool(other.player(person.id)) for other in elsewhere) >= MAX_SEATS_PER_PERSON:
        raise Refused(Why.TOO_MANY_GAMES)
    if not person.introduced:
        to = private(person.player)
        introduction = rules.introduction(lobby.settings.rules.goal, to.t)
        visit.work.post(to.notify(lobby, "introduction", introduction))
        await visit.update_sender(replace(person, introduced=True))
    return await visit.save(joined)
