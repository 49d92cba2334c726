"""The log of a game, and all that can be read from it. Nothing here does I/O."""
