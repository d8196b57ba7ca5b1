"""Groups that have grown large, written straight into the store with all in one record."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from core.lobby import Lobby, Place, Player, Settings, deadlines, playing, seating
from core.results.ratings import Standing
from tg_bot.features.daily.storage import Reminder, set_reminder
from tg_bot.playground import StandIn
from tg_bot.playground.chats import Chat, Person
from tg_bot.store import Store, records
from tg_bot.store.records import GROUP, LOBBY, PERSON, Group
from tg_bot.store.unit_of_work import UnitOfWork

A_COMMIT = 500
FIRST_ID = 10**13  # clear of the stand-in's own people and topics
AS_TEXT = Settings(pictures=False)


async def members(tg: StandIn, store: Store, group: Chat, count: int) -> list[Person]:
    """People who have opened the bot."""
    people = [tg.add_person(f"Member {number + 1}") for number in range(count)]
    for start in range(0, count, A_COMMIT):
        work = UnitOfWork(store)
        await work.fetch()
        for person in people[start : start + A_COMMIT]:
            group.members[person.id] = person.chat.bot_status = "member"
            known = records.Person(person.id, person.first_name, reachable_since=work.now.clock)
            work.put(PERSON, person.id, known)
            work.link(person.id, GROUP, group.id)
        await work.commit()
    return people


async def add_subscribers(store: Store, group: Chat, people: Sequence[Person]) -> None:
    work, record = await _record(store, group)
    work.put(GROUP, group.id, replace(record, subscribers=tuple(person.id for person in people)))
    await work.commit()


async def add_reminders(store: Store, people: Sequence[Person]) -> None:
    for start in range(0, len(people), A_COMMIT):
        work = UnitOfWork(store)
        await work.fetch()
        for person in people[start : start + A_COMMIT]:
            set_reminder(work, person.id, Reminder(work.now.wall))
        await work.commit()


async def add_ratings(store: Store, group: Chat, count: int) -> dict[int, Standing]:
    luck = Random(1)
    standings = {
        FIRST_ID + number: Standing(luck.gauss(25, 3), luck.uniform(3, 8), 20, luck.randrange(20))
        for number in range(count)
    }
    work, record = await _record(store, group)
    work.put(GROUP, group.id, replace(record, standings=record.standings | standings))
    await work.commit()
    return standings


async def add_old_topics(store: Store, group: Chat, count: int, regular: Person) -> None:
    """Their lobbies have long been empty, and the same person has won in each."""
    lobbies = {FIRST_ID + number: f"old{number:09}" for number in range(count)}
    entries = list(lobbies.items())
    for start in range(0, count, A_COMMIT):
        work = UnitOfWork(store)
        await work.fetch()
        for topic, id in entries[start : start + A_COMMIT]:
            place = Place(group.id, topic, group.title)
            work.put_lobby(Lobby(id, place, AS_TEXT, work.now, wins={regular.id: 1}), None)
            work.link(regular.id, LOBBY, id)
        await work.commit()
    work, record = await _record(store, group)
    work.put(GROUP, group.id, replace(record, lobbies=record.lobbies | lobbies))
    await work.commit()


async def add_game(store: Store, group: Chat, topic: int, people: Sequence[Person]) -> None:
    """Its first turn is sent to whoever asks for /hand."""
    work, record = await _record(store, group)
    lobby = Lobby(f"game{topic:08}", Place(group.id, topic, group.title), AS_TEXT, work.now)
    for person in people:
        lobby = seating.join(lobby, Player(person.id, person.first_name), work.now)
    lobby = playing.deal(lobby, seed=topic, now=work.now)
    work.put_lobby(lobby, deadlines.due_at(lobby, computer_delay=0))
    work.put(GROUP, group.id, replace(record, lobbies=record.lobbies | {topic: lobby.id}))
    await work.commit()


async def _record(store: Store, group: Chat) -> tuple[UnitOfWork, Group]:
    work = UnitOfWork(store)
    return work, await work.get(GROUP, group.id) or Group(group.id)
