"""What every feature uses: the turn, its events and effects, commands and questions."""
