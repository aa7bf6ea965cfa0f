"""Those who play River Nibbler."""
