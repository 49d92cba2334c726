"""Everything that the client says, in English and Bulgarian side by side."""
