"""The bot's command menus and descriptions."""

import pytest
from telegram import BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest


async def test_each_person_gets_their_chats_menu_in_their_language(tg, bot, ann, bob, group):
    def menu(person, chat):
        return [entry.description for entry in tg.profile.menu(person, chat)]

    await bot.set_my_commands([("help", "Help")], BotCommandScopeAllPrivateChats())
    await bot.set_my_commands([("newgame", "Play")], BotCommandScopeAllGroupChats())
    await bot.set_my_commands([("newgame", "Играть")], BotCommandScopeAllGroupChats(), "ru")
    assert menu(bob, bob.chat) == ["Help"]
    assert menu(bob, group) == ["Играть"]
    assert menu(ann, group) == ["Play"]


async def test_a_description_falls_back_to_the_default(tg, bot, ann, bob):
    await bot.set_my_description("Run!")
    await bot.set_my_description("Беги!", "ru")
    assert [tg.profile.description(person) for person in (ann, bob)] == ["Run!", "Беги!"]


async def test_what_telegram_would_not_store_is_refused(bot):
    with pytest.raises(BadRequest, match=r"(?i)BOT_COMMAND_INVALID"):
        await bot.set_my_commands([("NewGame", "Play")], BotCommandScopeAllGroupChats())
    with pytest.raises(BadRequest, match=r"(?i)BOT_DESC_INVALID"):
        await bot.set_my_description("a" * 513)
    with pytest.raises(BadRequest, match=r"(?i)BOT_SHARETEXT_INVALID"):
        await bot.set_my_short_description("a" * 121)
    with pytest.raises(BadRequest, match="Invalid language code"):
        await bot.set_my_description("Corra!", "pt-br")
