"""Duplicate tournaments, as a layer over ordinary tables: every table plays the same deals."""
