"""Gets updates into the inbox. Telegram is told that we have one only once Redis has it."""
