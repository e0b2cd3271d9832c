"""The conversation about drinks."""
