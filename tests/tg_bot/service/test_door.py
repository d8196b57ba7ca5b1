"""A second front end: it knows people and lobbies, and has no update, chat or button."""

from dataclasses import replace

import pytest

from core import legal_moves
from core.lobby import Actor, Membership, Moment, Refused, Why, intents
from tests.support.backups import take_backup
from tests.support.driver import having, last, saying
from tg_bot.service import door, founding
from tg_bot.service.context import Context
from tg_bot.store.records import LOBBY, PERSON
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.worker.attempts import attempt


class FrontEnd:
    def __init__(self, play, setup):
        self.play, self.setup = play, setup

    async def run(self, job):
        result, _ = await attempt(
            self.play.store, None, lambda work: job(Context(work, self.setup))
        )
        await self.play.settle()
        return result

    async def found(self, kind_of_lobby, person):
        async def job(context):
            return await kind_of_lobby(context, await context.work.get(PERSON, person.id))

        return await self.run(job)

    async def do(self, person, lobby, intent, membership=Membership.UNKNOWN, **how):
        """Returns the lobby, or why it was refused. Either way the work is committed."""

        async def job(context):
            actor = Actor((await context.work.get(PERSON, person.id)).player, membership)
            try:
                return await door.perform(context, lobby.id, actor, intent, **how)
            except Refused as refused:
                return refused.why

        return await self.run(job)

    async def play_out(self, lobby):
        while match := lobby.match:
            person = self.play.tg.people[match.on_turn.player.id]
            move = self.play.random.choice(legal_moves(match.game))
            lobby = await self.do(person, lobby, intents.Play(match.turn_number, move))
        return lobby

    async def records(self):
        keys = (await take_backup(self.play.store)).keys
        kinds = ("lobby", "windows", "person", "group", "links", "timers", "stamp")
        return {key.name: key.writes for key in keys if key.name.startswith(kinds)}


@pytest.fixture
def front(play, start_bot):
    return FrontEnd(play, start_bot.app.setup)


async def test_friends_play_a_whole_game_and_their_chats_follow(play, front):
    people = await play.people()
    lobby = await front.found(founding.new_lobby_for_friends, people[0])
    for person in people:
        await front.do(person, lobby, intents.Join())
    assert all("3. Cat" in having(person.chat, "▶️").text for person in people)

    lobby = await front.do(people[1], lobby, intents.Start(seed=5))
    assert play.on_turn(people).id == lobby.match.on_turn.player.id
    await front.play_out(lobby)
    assert not play.on_turn(people)
    for person in people:
        assert having(person.chat, "🔁")
        await play.say(person, person.chat, "/stats")
        assert "Games: 1" in last(person.chat).text


async def test_a_game_passes_between_the_door_and_the_buttons(play, front):
    group, people = await play.game()
    await play.move(people[0])
    lobby = await front.do(people[2], await play.stored(group), intents.PauseGame())
    assert "pauses the game" in having(group, "👀").text

    await play.tap(people[0], group, "▶️")
    await front.play_out(await play.stored(group))
    assert len(saying(group, "🏆")) == 1 and not play.on_turn(people)
    assert await front.do(people[0], lobby, intents.Start(2), game=0) is Why.OUT_OF_DATE


@pytest.mark.quick
async def test_a_refusal_changes_nothing(play, front):
    group, people = await play.game()
    dan, lobby = await play.bystander(group), await play.stored(group)
    guest = next(person for person in people if person.id != lobby.host)
    move = intents.Play(0, legal_moves(lobby.match.game)[0])
    before = await front.records()

    assert await front.do(people[1], lobby, move) is Why.NOT_YOUR_TURN
    assert await front.do(guest, lobby, intents.End()) is Why.NOT_HOST
    assert await front.do(dan, lobby, intents.VoteToEnd()) is Why.NOT_PLAYING
    assert await front.do(dan, lobby, intents.Join(), Membership.OUTSIDER) is Why.NOT_A_MEMBER
    assert await front.records() == before
    assert not (await front.do(dan, lobby, intents.End(), Membership.ADMIN)).match


async def test_nobody_else_gets_into_a_solo_lobby(play, front):
    ann, bob = await play.people(2)
    lobby = await front.found(founding.lobby_for_solo, ann)
    assert await front.do(bob, lobby, intents.Join()) is Why.NOT_YOUR_BUTTON
    assert (await front.do(ann, lobby, intents.Join())).host == ann.id


async def test_a_look_tells_what_time_has_done_and_saves_none_of_it(play, front):
    group, _ = await play.lobby()
    lobby, work = await play.stored(group), UnitOfWork(play.store)
    await work.get(LOBBY, lobby.id)
    work.put_lobby(replace(lobby, touched=Moment(0, 0)), None)  # long idle, and with no timer
    await work.commit()
    before = await front.records()

    seen = await front.run(lambda context: door.look(context, lobby.id, Actor(lobby.players[0])))
    assert seen.players == ()
    assert await front.records() == before
