"""River Nibbler's screens."""
