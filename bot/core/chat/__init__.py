"""The chat as a whole: joining it, its schedule and settings, the help, and undo."""
