"""What Ecology remembers: saved worlds, autosaves and records."""
