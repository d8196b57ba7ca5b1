"""The one door: load, apply an intent of `core`, and stage all that follows from it."""
