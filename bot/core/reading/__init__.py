"""What people type: ratings, names, times and amounts."""
