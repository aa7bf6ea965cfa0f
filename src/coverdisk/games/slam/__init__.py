"""Slam!, after Robert Epps (Windows 3.x)."""
