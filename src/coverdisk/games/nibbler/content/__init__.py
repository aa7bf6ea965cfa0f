"""Stage files: their schema, and the Journey that we ship."""
