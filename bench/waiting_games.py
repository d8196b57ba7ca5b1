"""Games that wait for a move, written straight into the store: playing them in takes too long."""

from core.lobby import Lobby, Place, Settings, deadlines, playing, seating
from core.lobby.state import DAY
from tg_bot.store import Store
from tg_bot.store.records import GROUP, PERSON, Group, Person
from tg_bot.store.unit_of_work import UnitOfWork

PLAYERS = 5
GAMES_A_COMMIT = 50
FIRST_ID = 10**13  # clear of the stand-in's own people and groups


async def store_waiting_games(store: Store, numbers: range) -> None:
    """Each has its group, its people and its timer."""
    for start in range(0, len(numbers), GAMES_A_COMMIT):
        work = UnitOfWork(store)
        await work.fetch()
        for number in numbers[start : start + GAMES_A_COMMIT]:
            _stage(work, number)
        await work.commit()


def _stage(work: UnitOfWork, number: int) -> None:
    now, first = work.now, FIRST_ID + number * PLAYERS
    place = Place(-FIRST_ID - number, title="Family")
    lobby = Lobby(f"{number:012}", place, Settings(DAY, pictures=False), now)
    for id in range(first, first + PLAYERS):
        person = Person(id, f"Player {id - first + 1}", reachable_since=now.clock)
        work.put(PERSON, id, person)
        lobby = seating.join(lobby, person.player, now)
    lobby = playing.deal(lobby, seed=number, now=now)
    work.put(GROUP, place.chat, Group(place.chat, lobbies={0: lobby.id}))
    work.put_lobby(lobby, deadlines.due_at(lobby, computer_delay=0))
