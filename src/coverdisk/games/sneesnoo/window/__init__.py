"""SneeSnoo in the window."""
