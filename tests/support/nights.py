"""Steps of an evening with more people than seats."""

from core.lobby import sides
from tests.support.driver import CHOICES, having
from tg_bot.store.records import LOBBY
from tg_bot.store.unit_of_work import UnitOfWork

CROWD = tuple(f"Guest{number:02}" for number in range(1, 53))


async def crowd(play, count=15, **kind):
    """A group whose open lobby they have all joined."""
    people = await play.people(count, CROWD)
    group = await play.group(people, **kind)
    await play.gather(group, people)
    return group, people


async def side_by_side(play, count=15, sign="👥", **kind):
    """Returns the group, and the people of each game in the order of play."""
    group, people = await crowd(play, count, **kind)
    await play.tap(people[0], group, sign)
    return group, [players(play, game) for game in await side_games(play, group)]


async def side_games(play, group, topic=None):
    return await UnitOfWork(play.store).get_all(
        LOBBY, sides.side_ids(await play.stored(group, topic))
    )


def players(play, game):
    return [play.tg.people[person.id] for person in game.match.people]


async def play_game(play, people):
    """To its end, and not on into a final that some of them are dealt."""
    title = _title(having(play.on_turn(people).chat, *CHOICES))
    while waiting := [one for one in people if _is_on_turn_in(title, one)]:
        await play.move(waiting[0])


def board_of(group, name):
    return next(m for m in reversed(group.messages) if m.text.startswith(name) and m.buttons)


def _is_on_turn_in(title, person):
    turn = having(person.chat, *CHOICES)
    return turn is not None and _title(turn) == title


def _title(turn):
    return next(button.data for button in turn.buttons if button.data).split(":")[1:3]
