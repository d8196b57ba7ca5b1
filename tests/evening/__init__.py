"""Anyone sends any command and taps any button, and each step is held against two oracles."""
