"""The players who are connected: letting them in, and answering their requests."""
