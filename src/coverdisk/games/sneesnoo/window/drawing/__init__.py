"""SneeSnoo's pictures and charts."""
