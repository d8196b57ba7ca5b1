"""The Telegram bot around the game in `core`."""
