"""What River Nibbler looks and sounds like, and its screens."""
