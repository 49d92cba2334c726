"""The tables in memory: they store each change, tell their viewers, and act when time passes."""
