"""What Slam remembers of the player."""
