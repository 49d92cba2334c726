"""The tables of the data file. SQLite's `user_version` holds the number of its format.

The columns have no types, so that SQLite gives back exactly the values that the checksum covers.
"""

APPLICATION_ID = int.from_bytes(b"Dnka")
FORMAT_VERSION = 3

SCHEMA = """
CREATE TABLE server (id PRIMARY KEY, runs, checksum) WITHOUT ROWID;
CREATE TABLE players (
    id PRIMARY KEY, name, made, seen, has_played, is_admin, is_banned, merged_into, checksum
) WITHOUT ROWID;
CREATE TABLE titles (key PRIMARY KEY, name, player, checksum) WITHOUT ROWID;
CREATE TABLE devices (
    token_hash PRIMARY KEY, id, player, label, seen, is_signed_out, checksum
) WITHOUT ROWID;
CREATE INDEX devices_of_player ON devices (player);
CREATE TABLE news (player, tick, device, note, checksum, PRIMARY KEY (player, tick)) WITHOUT ROWID;
CREATE TABLE chat (
    place, tick, time, player, id, text, audience, checksum, PRIMARY KEY (place, tick)
) WITHOUT ROWID;

CREATE TABLE tables (id PRIMARY KEY, game, expires, saved, checksum) WITHOUT ROWID;
CREATE INDEX tables_by_end ON tables (expires);
CREATE INDEX tables_by_game ON tables (game);
CREATE TABLE seats (player, table_id, checksum, PRIMARY KEY (player, table_id)) WITHOUT ROWID;
CREATE INDEX seats_at_table ON seats (table_id);
CREATE TABLE last_places (player PRIMARY KEY, table_id, checksum) WITHOUT ROWID;
CREATE INDEX last_places_by_table ON last_places (table_id);
CREATE TABLE tournaments (id PRIMARY KEY, is_over, state, checksum);
CREATE TABLE endings (tournament PRIMARY KEY, tick, time, maker, standings, checksum);
CREATE INDEX endings_in_order ON endings (tick);

-- With no second index, a move writes one page.
CREATE TABLE log (
    game, part, tick, time, entries, checksum, PRIMARY KEY (game, part)
) WITHOUT ROWID;
CREATE TABLE summaries (
    game PRIMARY KEY, tick, time, counted, is_open, summary, checksum
) WITHOUT ROWID;
CREATE INDEX summaries_in_order ON summaries (tick);
CREATE INDEX open_summaries ON summaries (game) WHERE is_open;

CREATE TABLE days (day PRIMARY KEY, daily, checksum) WITHOUT ROWID;
CREATE TABLE attempts (
    attempt, player, tick, game, is_finished, scores, checksum, PRIMARY KEY (attempt, player)
) WITHOUT ROWID;
CREATE INDEX attempts_of_player ON attempts (player);

CREATE TABLE reviews (
    player, game, deal, tick, choices, inaccuracy, lost, cost, checksum,
    PRIMARY KEY (player, game, deal)
) WITHOUT ROWID;
CREATE TABLE mistakes (
    player, game, deal, trick, kind, lost, is_solved, tried, tried_at, checksum,
    PRIMARY KEY (player, game, deal, trick)
) WITHOUT ROWID;
CREATE TABLE verdicts (tick PRIMARY KEY, player, game, deal, verdicts, checksum);
CREATE INDEX verdicts_by_deal ON verdicts (player, game, deal);
"""
