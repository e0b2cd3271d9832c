"""The chat's rules, and what they rule out on a given day."""
