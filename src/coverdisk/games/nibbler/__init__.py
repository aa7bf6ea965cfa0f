"""River Nibbler, after Kenneth C. Arnold (TI-89, 2000)."""
