"""Lessons in the window: choosing, following, repeating, handing in, writing and collecting."""
