"""Being at a table: pacing its updates, choosing cards, and its pages from first seat to winner."""
