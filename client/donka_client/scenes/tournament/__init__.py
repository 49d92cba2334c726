"""A tournament apart from its tables: its form, its standings, and the waits between rounds."""
