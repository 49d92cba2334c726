"""What is decided at a table. These are pure functions of its state, and do no I/O."""
