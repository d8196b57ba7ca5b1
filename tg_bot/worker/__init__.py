"""Takes entries and due timers, and runs each until it commits. It knows no rule and no word."""
