"""The games as Gymnasium and PettingZoo environments. Each game's `env.py` poses it as a `Task`."""
