"""Turns what a reader returns into a value: it asks among options, and refuses what is unread."""
