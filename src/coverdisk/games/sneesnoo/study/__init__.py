"""Measuring a player from their games."""
