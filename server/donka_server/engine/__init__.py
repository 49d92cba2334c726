"""The rules of Hearts, as pure functions of immutable state."""
