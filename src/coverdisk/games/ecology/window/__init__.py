"""Ecology in the window: the view of a world, and the laboratory round it."""
