"""The conversation about lunch."""
