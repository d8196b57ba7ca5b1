"""Every message that is sent, edited or deleted: order, rate limits, retries, Telegram's errors."""
