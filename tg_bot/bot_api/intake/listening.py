from tg_bot.bot_api.intake.catch_up import hear as hear
