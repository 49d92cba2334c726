"""Tournaments, as a layer over the lobby's and the table's scenes."""
