"""The Telegram bot around the game in `core`."""

from tg_bot.moved import keep_old_paths

keep_old_paths()
