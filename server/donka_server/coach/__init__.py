"""The coach: a seat's view in, the hard bot's opinion out.

The server's own process imports this package, so this file must not pull in NumPy.
"""
