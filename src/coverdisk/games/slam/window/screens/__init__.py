"""Slam's menus, and the screen on which it is played."""
