"""`/stats`: what the models believe."""
