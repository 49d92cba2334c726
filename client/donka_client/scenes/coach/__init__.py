"""Advice, reviews and the record."""
