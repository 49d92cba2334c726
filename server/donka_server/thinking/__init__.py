"""Thought that is too slow for the event loop: hard bots, hints and reviews."""
