"""Reads what people type and send."""
