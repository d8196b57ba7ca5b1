from tg_bot.bot_api.health import *  # noqa: F403
