"""Pictures of a world: its field, its creatures, its plots and its read-outs."""
