"""What the server's owner looks after: the data folder, its backups, and the owner's commands."""
