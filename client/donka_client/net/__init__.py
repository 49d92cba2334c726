"""Reaching a server: one at an address, one found on the network, or the client's own child."""
