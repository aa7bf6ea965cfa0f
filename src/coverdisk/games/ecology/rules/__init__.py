"""The world and its laws: all that a replay depends on."""
