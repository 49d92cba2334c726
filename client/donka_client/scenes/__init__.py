"""What there is to see and do, as pages. No scene knows which display shows it."""
