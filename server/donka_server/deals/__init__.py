"""Where cards come from: a shuffle, or a file of prepared deals."""
