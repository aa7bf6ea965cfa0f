"""Two-player matches across a network, by rollback. Nothing here knows a particular game."""
