"""The list of places: adding, editing, importing, exporting, and opinions from memory."""
