"""Slam across the network."""
