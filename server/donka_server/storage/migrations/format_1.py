"""Format 1: players, tables, and the log of every game."""

SCHEMA = """
CREATE TABLE server (id TEXT NOT NULL, runs INTEGER NOT NULL);
INSERT INTO server VALUES (lower(hex(randomblob(8))), 0);

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    token_hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    at_table TEXT
) WITHOUT ROWID;
CREATE INDEX players_by_name ON players (name_key);
CREATE INDEX players_by_table ON players (at_table) WHERE at_table IS NOT NULL;

-- `expires` is set on a table that is not loaded at start.
CREATE TABLE tables (id TEXT PRIMARY KEY, saved TEXT NOT NULL, expires INTEGER);
CREATE INDEX tables_by_expiry ON tables (expires);

CREATE TABLE seats (player TEXT, table_id TEXT, PRIMARY KEY (player, table_id)) WITHOUT ROWID;
CREATE INDEX seats_by_table ON seats (table_id);

-- With no second index, a move writes one page.
CREATE TABLE log (
    game TEXT,
    tick INTEGER,
    time INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, tick)
) WITHOUT ROWID;
"""
