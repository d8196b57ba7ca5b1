from tg_bot.bot_api.fields import Fields as Fields
