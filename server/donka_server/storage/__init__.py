"""SQLite: the file, the log and tables in it, and the record that is drawn from the log."""
