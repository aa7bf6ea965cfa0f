"""All that a replay depends on: the state, the step and its parts."""
