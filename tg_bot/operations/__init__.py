"""For whoever runs the bot: its heartbeat and health, metrics, the doctor and backups."""
