"""Runs the strong bots and the coach in worker processes, so that no table waits for them."""
