"""SneeSnoo's screens."""
