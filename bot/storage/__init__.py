"""Keeps each chat as a log of records, in TinyDB files."""
