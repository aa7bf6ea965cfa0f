"""Ecology, after the program in Jim Kent's Pogo language (Atari ST)."""
