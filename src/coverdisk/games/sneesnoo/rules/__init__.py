"""All that a replay depends on."""
