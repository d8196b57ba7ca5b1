"""What a finished game leaves behind: its story, people's statistics, and a group's ratings."""
