"""The bot: conversation, storage, schedule and platforms."""
