"""What both sides of the wire know. Nothing here does I/O."""

VERSION = "2.0.0"
