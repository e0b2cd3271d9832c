"""Each person's own rules and days, who is in, and being forgotten."""
