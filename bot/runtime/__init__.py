"""Runs the conversation: one turn at a time in each chat, stored first and answered after."""
