"""What people bring: pasted lists, files and sheets."""
