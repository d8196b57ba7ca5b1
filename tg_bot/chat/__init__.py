"""Telegram's side: reads a command or a tap, names what is wanted, and answers."""
