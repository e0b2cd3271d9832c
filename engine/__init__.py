"""The maths: which place to eat at and which mix to pour. No I/O, clock or global randomness."""

from engine.rating import Rating

__all__ = ["Rating"]
