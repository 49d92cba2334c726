"""What both sides of the wire know. Nothing here does I/O."""
