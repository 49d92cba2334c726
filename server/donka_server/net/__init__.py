"""The network: one client's stream, the limits on it, and being found on the LAN."""
