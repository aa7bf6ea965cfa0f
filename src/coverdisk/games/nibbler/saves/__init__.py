"""What River Nibbler remembers of the player."""
