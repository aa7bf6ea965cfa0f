"""Those who play SneeSnoo by themselves."""
