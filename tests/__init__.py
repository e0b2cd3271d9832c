"""A regular package, since emoji-data-python installs one of the same name."""
