"""Turns an update or a due timer into one action on `core`, and commits the result."""
