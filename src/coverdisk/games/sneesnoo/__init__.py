"""SneeSnoo Snake, after Bruce L. Rosenberg (DOS, 1987)."""
