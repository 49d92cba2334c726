"""A connected player: being let in, and having each request answered."""
