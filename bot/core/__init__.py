"""The conversation, the same on every platform. It is handed the time and does no I/O."""
