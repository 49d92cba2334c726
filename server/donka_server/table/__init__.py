"""One table: who sits there, what they may do, and the task that keeps it going."""
