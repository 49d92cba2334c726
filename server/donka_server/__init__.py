"""The server, which holds the only true game."""
