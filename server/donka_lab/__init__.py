"""Training and matches for the hard bot. The server never imports this package."""
