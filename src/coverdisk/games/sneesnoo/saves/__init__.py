"""What SneeSnoo remembers of its players."""
