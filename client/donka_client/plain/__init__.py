"""The plain mode: whole lines, each printed once, for screen readers and scripts."""
