"""Editing a world as it runs. Each change is a step of the run."""
