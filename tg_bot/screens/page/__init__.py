"""What the Mini App shows: its frames, its fixed words and its art."""
