"""The hard bot: a small network trained by self-play, and a search over the cards it cannot see.

The server's own process imports `weights` from here, so this file must not pull in NumPy.
"""
