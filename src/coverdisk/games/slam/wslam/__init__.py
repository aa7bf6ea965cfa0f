"""What is kept of the original program: its file of settings, and its registration codes."""
