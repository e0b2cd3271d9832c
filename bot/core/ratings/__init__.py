"""Thumbs, replies and reactions, as ratings of the right card."""
