"""Seeded simulations that run the models as the bot does."""
