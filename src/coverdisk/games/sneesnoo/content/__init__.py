"""The simulated players that can be written as files."""
