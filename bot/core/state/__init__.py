"""Records, and what they add up to."""
