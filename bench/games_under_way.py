"""Games at every stage, written straight into the store: 1,500 joins in chat take too long."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from core import rules
from core.game import PRINTED_RULES, Game
from core.lobby import Lobby, Place, Settings, deadlines, playing, seating
from core.lobby.state import MINUTE, Turn
from tg_bot.playground import StandIn, chats
from tg_bot.store import Store
from tg_bot.store.records import GROUP, LOBBY, LOG, PERSON, Group, Person, log_id
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.store.windows import WINDOWS

GAMES_SAMPLED = 30
FIRST_MOVE_WITHIN = 3 * MINUTE  # no reminder falls due while the others' sockets open


@dataclass(frozen=True, slots=True)
class Stored:
    lobby: str
    people: list[chats.Person]


async def store_games(store: Store, tg: StandIn, count: int) -> list[Stored]:
    """As many of each size, from 3 players to 7, each with its group in the stand-in."""
    random, games = Random(1), []
    for number in range(count):
        people = [tg.add_person(f"Player {n + 1}") for n in range(3 + number % 5)]
        group = tg.add_group("Family", people)
        for chat in (group, *(person.chat for person in people)):
            chat.bot_status = "member"
        games.append(Stored(f"{number:012}", people))
        work = UnitOfWork(store)
        await work.fetch()
        _stage(work, games[-1], group, random.choice(_moments(len(people))))
        await work.commit()
    return games


async def turns_timed_out(store: Store, game: Stored) -> int:
    """In its running game and in those whose logs are kept."""
    work = UnitOfWork(store)
    lobby = await work.get(LOBBY, game.lobby)
    assert lobby
    logs = [await work.get(LOG, log_id(lobby.id, n + 1)) for n in range(lobby.games)]
    lobbies = [lobby, *(log.lobby for log in logs if log)]
    return sum(len(lobby.match.played_for) for lobby in lobbies if lobby.match)


@cache
def _moments(players: int) -> list[Game]:
    """Every turn of some whole games. Tables that start at one of these end at a steady rate."""
    random, moments = Random(players), []
    for seed in range(GAMES_SAMPLED):
        game = rules.new_game(players, seed, PRINTED_RULES, first=0)
        while not game.outcome:
            moments.append(game)
            moves = rules.legal_moves(game)
            card = random.choice(sorted({move.card for move in moves}))  # as a page chooses
            game, _ = rules.play(game, random.choice([m for m in moves if m.card is card]))
    return moments


def _stage(work: UnitOfWork, stored: Stored, group: chats.Chat, game: Game) -> None:
    now = work.now
    lobby = Lobby(stored.lobby, Place(group.id, title=group.title), Settings(), now)
    for who in stored.people:
        person = Person(
            who.id, who.first_name, reachable_since=now.clock, introduced=True, has_played=True
        )
        work.put(PERSON, who.id, person)
        lobby = seating.join(lobby, person.player, now)
    lobby = playing.deal(lobby, game.seed, now)
    turn = Turn(now.clock, not_before=now.clock + FIRST_MOVE_WITHIN)
    lobby = replace(lobby, match=replace(lobby.running, game=game, turn=turn))
    work.put(GROUP, group.id, Group(group.id, lobbies={0: lobby.id}))
    work.put(WINDOWS, lobby.id, ())
    work.put_lobby(lobby, deadlines.due_at(lobby, computer_delay=0))
