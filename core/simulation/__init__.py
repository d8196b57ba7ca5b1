"""Many games between computers, and what they add up to."""
