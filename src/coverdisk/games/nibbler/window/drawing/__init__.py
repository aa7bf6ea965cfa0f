"""The pictures of the river and all that is in it."""
