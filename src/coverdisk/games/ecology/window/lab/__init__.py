"""The laboratory in parts: what it holds, what can be done to that, where it is shown, and its input."""
