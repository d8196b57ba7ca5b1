"""The command menus and descriptions that the bot gives Telegram."""

from tg_bot import locales
from tg_bot.app import ROUTES
from tg_bot.chat.information import only_in_group, only_in_private


def works(command, in_group):
    of_an_unknown_one = ROUTES.commands.handler("unknown", in_group)
    handler = ROUTES.commands.handler(command, in_group)
    return handler not in (of_an_unknown_one, only_in_group, only_in_private)


async def once_published(play):
    while not await play.store.call("GET", "profile"):
        await play.tg.next_change(0.05)


async def test_each_language_has_its_description_and_menus_of_commands_that_work(play, tg):
    await once_published(play)
    people = [tg.add_person("Ann", language=code) for code in locales.codes()]
    group = tg.add_group("Family", people)
    for person in people:
        in_private = {entry.command for entry in tg.profile.menu(person, person.chat)}
        in_group = {entry.command for entry in tg.profile.menu(person, group)}
        assert {"play", "hand", "stats", "forgetme"} <= in_private
        assert {"newgame", "board", "pause", "top"} <= in_group
        assert all(works(name, in_group=False) for name in in_private - {"help"})
        assert all(works(name, in_group=True) for name in in_group)
    assert len(set(map(tg.profile.description, people))) == len(people)
    stranger = tg.add_person("Bob", language="fi")
    assert tg.profile.description(stranger) == tg.profile.description(people[0])


async def test_a_restart_does_not_send_them_again(start_bot, tg):
    await once_published(await start_bot())
    await start_bot.stop()
    before = tg.counts["setMyCommands"]
    await (await start_bot()).people(1)
    assert tg.counts["setMyCommands"] == before
