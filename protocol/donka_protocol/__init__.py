"""What both sides of the wire know. Nothing here does I/O."""

VERSION = "3.0.0"
