"""Reads recipes: `printed` takes a whole one, and `ingredients` one line of it."""
