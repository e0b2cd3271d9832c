"""The office, and the places that the map has around it."""
