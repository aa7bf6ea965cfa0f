"""Slam in the window."""
