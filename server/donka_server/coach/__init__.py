"""The coach: it is given a seat's view, and says what the hard bot thinks of it.

The server's own process imports this package, so this file must not pull in NumPy.
"""
