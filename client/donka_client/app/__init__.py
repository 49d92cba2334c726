"""One player's client, which is handed all that it may touch."""
