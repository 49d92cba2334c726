"""What is in the data folder."""

from donka_server.net import key
from donka_server.storage import database

DATABASE = database.FILE_NAME
KEY = key.FILE_NAME
PASSWORD = "password.hash"
KEPT = (DATABASE, KEY, PASSWORD)
"""The files that a backup holds."""
WRITE_AHEAD_LOG = f"{DATABASE}-wal"
SIDE_FILES = (WRITE_AHEAD_LOG, f"{DATABASE}-shm", f"{DATABASE}-journal")
"""SQLite's files. Beside any database but their own, they corrupt it."""

LOCK = "donka.lock"
CHANNEL = "owner.json"
"""Tells the owner's commands how to reach the running server."""

LOG = "server.log"
"""Only a server that a client started writes this."""

BACKUPS = "backups"
BACKUP_IS_DUE = f"{BACKUPS}/due"
"""This file exists while there are changes that no daily backup holds."""
BACKUP_FAILURE = f"{BACKUPS}/failure.txt"
"""Says why the latest backup failed, until one succeeds."""
SCRATCH = f"{BACKUPS}/scratch"
"""For files in the making. It is emptied at each start."""
DAMAGE_REPORTS = "damage-*.txt"
"""Each says what was once found damaged. The owner deletes it when they have read it."""
REPLACED = "replaced-"
"""Begins the name of a folder that holds what a restore or a repair replaced."""
