"""What one person comes back for: today's deal and the ladder."""
