"""Brings a new file, or one of format 1 or 2, to today's format.

Those formats had a row for each entry of the log, no checksums, and a name beside every id. This
works on SQL and plain JSON, because the classes that read them are gone.
"""

import itertools
import json
import logging
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import Any

from donka_protocol.bots import NAMES
from donka_protocol.ranking import places
from donka_protocol.text import name_key, numbered
from donka_server.storage.data_format import APPLICATION_ID, FORMAT_VERSION, SCHEMA
from donka_server.storage.progress import reporting
from donka_server.storage.sealing import insert, sealed

logger = logging.getLogger(__name__)

_ADD_WHAT_FORMAT_1_LACKS = """
ALTER TABLE players ADD is_admin DEFAULT 0;
ALTER TABLE players ADD is_banned DEFAULT 0;
CREATE TABLE devices AS
    SELECT token_hash, lower(hex(randomblob(4))) AS id, id AS player, '' AS label, 0 AS seen
    FROM players;
CREATE TABLE IF NOT EXISTS tournaments (id, is_over, saved);
CREATE TABLE days (day, deals);
CREATE TABLE attempts (attempt, player, game, result);
CREATE TABLE news (player, tick, device, news);
CREATE TABLE chat (table_id, tick, player, text, audience);
"""
_OLD_TABLES = (
    *("server", "players", "devices", "news", "chat", "tables"),
    *("seats", "tournaments", "log", "days", "attempts"),
)
_VERDICTS_KEPT = 5000
_LEVELS = {"easy": 3, "medium": 5, "hard": 8}
_LENIENCY = {1: 0.25, 2: 0.16, 3: 0.06}
_PRESENCES = {None: "dropped", "while_away": "stood_in", "while_here": "resting_away"}
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


def migrate(db: sqlite3.Connection) -> None:
    """It is all one transaction, so a failure leaves the file as it was."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version == FORMAT_VERSION:
        return
    additions = _ADD_WHAT_FORMAT_1_LACKS if version == 1 else ""
    renames = "".join(f"ALTER TABLE {name} RENAME TO old_{name};" for name in _OLD_TABLES)
    with db:
        db.executescript(f"BEGIN; {additions} {renames if version else ''} {SCHEMA}")
        if version:
            _Conversion(db, version).run()
        else:
            insert(db, "server", sealed((secrets.token_hex(8), 0)), "REPLACE")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    with suppress(sqlite3.OperationalError):  # on a full disk the file just stays large
        db.execute("VACUUM")


class _Conversion:
    def __init__(self, db: sqlite3.Connection, version: int) -> None:
        self._db, self._version = db, version
        self._bearers: dict[str, list[str]] = defaultdict(list)
        """For each name that is met, the players who have had it."""
        self._makers: dict[str, str] = {}
        """By tournament."""
        self._days: dict[str, str] = {}
        """By game, for the tries at a day's deals."""
        self._originals: dict[str, Any] = {}
        """By game, for the deals that are tried again."""
        self._sitters: dict[int, str | None] = {}
        """By seat, in the game that is being read."""
        self._last_sitters: dict[tuple[str, int], str] = {}
        """By game and seat: the last person who sat there."""
        self._last_played: dict[str, tuple[int, int]] = {}
        """By player: the tick and the time at which they last sat down or moved."""
        self._seen: dict[str, int] = {}
        """By player: when any of their devices was last seen."""

    def run(self) -> None:
        self._each("SELECT id, runs FROM old_server", partial(self._put, "server"))
        self._each("SELECT id, name FROM old_players", self._note_name)
        self._each("SELECT * FROM old_seats", partial(self._put, "seats"))
        query = "SELECT table_id, tick, 0, player, '' || tick, text, audience FROM old_chat"
        self._each(query, partial(self._put, "chat"))
        self._each(
            "SELECT * FROM old_days", lambda day, text: self._put("days", day, json.loads(text))
        )
        self._each("SELECT * FROM old_attempts", self._attempt)
        # In this order a retry comes after the game that it tries again.
        games = self._db.execute("SELECT game FROM old_log GROUP BY game ORDER BY min(tick)")
        for (game,) in reporting("converting the log", games.fetchall()):
            self._guarded(self._game, game)
        too_old = "SELECT tick FROM verdicts ORDER BY tick DESC LIMIT 1 OFFSET ?"
        self._db.execute(f"DELETE FROM verdicts WHERE tick <= ({too_old})", (_VERDICTS_KEPT,))
        query = "SELECT lower(hex(token_hash)), id, player, label, seen FROM old_devices"
        self._each(query, self._device)
        if self._version == 1:
            self._give_each_name_one_owner()
        self._each("SELECT id, name, at_table, is_admin, is_banned FROM old_players", self._player)
        self._each("SELECT * FROM old_tournaments", self._tournament)
        self._each("SELECT * FROM old_tables", self._table)
        self._each("SELECT * FROM old_news", self._news)
        unused = "name GLOB 'old_*' OR name GLOB 'record_*' OR name IN ('sat', 'placings')"
        query = f"SELECT name FROM sqlite_master WHERE type = 'table' AND ({unused})"
        self._each(query, lambda table: self._db.execute(f"DROP TABLE {table}"))

    def _device(self, token_hash: str, id: str, player: str, label: str, seen: int) -> None:
        seen = seen or self._last_played.get(player, (0, 0))[1]
        self._seen[player] = max(seen, self._seen.get(player, 0))
        self._put("devices", token_hash, id, player, label, seen, False)

    def _give_each_name_one_owner(self) -> None:
        """Whoever played last keeps a name, and the others get numbers."""
        seated_first = "id IN (SELECT player FROM seats) DESC, id"
        query = f"SELECT id, name FROM old_players ORDER BY {seated_first}"
        players = self._db.execute(query).fetchall()
        players.sort(key=lambda row: self._last_played.get(row[0], ()), reverse=True)
        owners = {name_key(name): id for id, name in reversed(players)}
        numbers = defaultdict[str, Iterator[int]](lambda: itertools.count(2))
        for id, name in players:
            if owners[key := name_key(name)] != id:
                candidates = (numbered(name, number) for number in numbers[key])
                name = next(each for each in candidates if name_key(each) not in owners)
                owners[name_key(name)] = id
                self._db.execute("UPDATE old_players SET name = ? WHERE id = ?", (name, id))

    def _player(self, id: str, name: str, at: str | None, admin: int, banned: int) -> None:
        seen, has_played = self._seen.get(id, 0), id in self._last_played
        self._put("players", id, name, 0, seen, has_played, admin, banned, None)
        if at:
            self._put("last_places", id, at)

    def _attempt(self, attempt: str, player: str, game: str, result: str | None) -> None:
        scores = json.loads(result or "[]")
        self._put("attempts", attempt, player, 0, game, result is not None, scores)
        if attempt.startswith("daily "):
            self._days[game] = attempt.removeprefix("daily ")

    def _game(self, game: str) -> None:
        parts: list[list[Any]] = [[]]
        query = "SELECT tick, time, entry FROM old_log WHERE game = ? ORDER BY tick"
        ends: dict[int, tuple[int, int]] = {}
        self._sitters.clear()
        for tick, time, text in self._db.execute(query, (game,)).fetchall():
            try:
                entry = self._entry(game, json.loads(text), tick, time, parts)
            except _UNREADABLE:
                entry = {"type": "moved"}  # no game has such a move, so it shows as damaged
            if entry and entry["type"] == "dealt":
                parts.append([])
            if entry:
                parts[-1].append(entry)
                ends[len(parts) - 1] = tick, time
        for number, (tick, time) in ends.items():
            self._put("log", game, number, tick, time, parts[number])

    def _entry(self, game: str, entry: Any, tick: int, time: int, parts: list[list[Any]]) -> Any:
        """Gives None for what no longer belongs in the log."""
        match entry["type"]:
            case "began":
                original = self._originals[game] = entry.get("original") or {}
                if day := self._days.get(game) or self._days.get(original.get("game", "")):
                    entry["day"] = self._days[game] = day
                bots, _ = entry.pop("bots"), entry.pop("edition", None)
                entry["level"] = entry.get("level") or _LEVELS[bots]
                entry["sitters"] = [self._sitter(each) for each in entry["sitters"]]
                for seat, sitter in enumerate(entry["sitters"]):
                    self._note_play(game, seat, sitter.get("player"), (tick, time))
            case "seat_changed":
                entry["sitter"] = self._sitter(entry["sitter"])
                self._note_play(game, entry["seat"], entry["sitter"].get("player"), (tick, time))
            case "moved":
                self._note_play(game, entry["seat"], self._sitters.get(entry["seat"]), (tick, time))
            case "renamed":
                self._sitter(entry)
                return None
            case "reviewed":
                self._guarded(self._review, game, entry, tick, parts)
                return None
            case "puzzle_tried":
                self._guarded(self._answer, game, entry, tick, time)
                return None
        return entry

    def _note_play(self, game: str, seat: int, player: str | None, when: tuple[int, int]) -> None:
        self._sitters[seat] = player
        if player:
            self._last_sitters[game, seat] = player
            self._last_played[player] = max(when, self._last_played.get(player, when))

    def _review(self, game: str, entry: Any, tick: int, parts: list[list[Any]]) -> None:
        deal, verdicts = (entry["player"], game, entry["deal"]), entry.get("verdicts")
        points = [each["points"] for each in verdicts or ()]
        cost = round(sum(points), 2) if points else None
        had_help = {e["type"] for e in parts[entry["deal"]]} & {"stand_in_moved", "seat_changed"}
        bots = sum("bot" in each for each in parts[0][0]["sitters"])
        punished = 1 - _LENIENCY.get(parts[0][0]["level"], 0) * bots / 3
        measure = round(sqrt(sum(map(sqrt, points))) / punished, 3)
        inaccuracy = measure if points and not had_help else None
        self._put("reviews", *deal, tick, len(points) or 1, inaccuracy, entry["lost"], cost)
        in_deal = "WHERE (player, game, deal) = (?, ?, ?)"
        query = f"SELECT trick, is_solved, tried, tried_at FROM mistakes {in_deal}"
        answers = {trick: answer for trick, *answer in self._db.execute(query, deal)}
        for table in ("mistakes", "verdicts"):
            self._db.execute(f"DELETE FROM {table} {in_deal}", deal)
        for each in entry.get("mistakes", ()):
            answer = answers.get(each["trick"], (False, 0, 0))
            self._put("mistakes", *deal, each["trick"], each["kind"], each["lost"], *answer)
        if verdicts:
            self._put("verdicts", tick, *deal, verdicts)

    def _answer(self, game: str, entry: Any, tick: int, time: int) -> None:
        key = (entry["player"], game, entry["deal"], entry["trick"])
        query = "SELECT kind, lost FROM mistakes WHERE (player, game, deal, trick) = (?, ?, ?, ?)"
        for mistake in self._db.execute(query, key).fetchall():
            self._put("mistakes", *key, *mistake, entry["solved"], tick, time)

    def _tournament(self, id: str, is_over: int, text: str) -> None:
        state = json.loads(text)
        entrants = [self._sitter(each)["player"] for each in state["entrants"]]
        for each in state["entrants"]:
            del each["name"]
        name = state["options"].pop("name", "")
        bearers = sorted(self._bearers[name], key=lambda player: player not in entrants)
        state["maker"] = self._makers[id] = maker = [*bearers, *entrants, ""][0]
        self._title(id, name, maker)
        for deal in state["played"]:
            deal["hands"] = [
                [self._hand(each, entrants) for each in seat] for seat in deal["hands"]
            ]
        self._put("tournaments", id, bool(is_over), state)
        query = """SELECT tick, json_extract(placing, '$.played') FROM placings
                   WHERE instr(placing, ?) AND json_valid(placing) LIMIT 1"""
        for tick, time in self._db.execute(query, (id,)).fetchall():
            self._put("endings", id, tick, time, maker, _final_standings(state["played"]))

    def _hand(self, holder: Any, entrants: list[str]) -> Any:
        """Someone who was absent for a whole deal had only their name here."""
        was_there, name = bool(holder.get("player")), holder["name"]
        if not was_there and name not in NAMES:
            holder["player"] = next((p for p in self._bearers[name] if p in entrants), "unknown")
        return {"sitter": self._sitter(holder), "points": holder["points"], "was_there": was_there}

    def _table(self, id: str, text: str, expires: int | None) -> None:
        table = {"kind": {"type": "ordinary"}, "attended": [], "barred": []} | json.loads(text)
        if self._version == 1:
            self._table_as_in_format_2(table)
        name, kind = table["settings"].pop("name"), table["kind"]
        maker = self._makers.get(kind.get("tournament"), table["maker"])
        if kind["type"] == "ordinary":
            self._title(str(table["made"]), name, maker)
        table["seating"] = {
            "maker": maker,
            "occupants": [seat and self._occupant(seat) for seat in table.pop("seats")],
            "latecomers": [
                {"id": each["id"], "seat": each["seat"]} for each in table.pop("latecomers", ())
            ],
        }
        table["winners"] = [
            self._sitter({"player": row.get("id"), "name": row["name"]})
            for row in table.pop("tally", ())
            for _ in range(row["wins"])
        ]
        query = "SELECT min(time) FROM log WHERE game = ? AND part = 0"
        (table["began_at"],) = self._db.execute(query, (table["game"],)).fetchone()
        self._put("tables", id, table["game"], expires, table | {"id": id})

    def _occupant(self, seat: Any) -> dict[str, object]:
        player, former = self._sitter(seat).get("player"), seat.get("took_over_from")
        if not player:
            return {"type": "bot", "name": seat["name"], "took_over_from": former}
        presence = _PRESENCES[seat.get("stand_in")]
        return {"type": "person", "id": player, "presence": presence, "ready": seat.get("ready")}

    def _table_as_in_format_2(self, table: Any) -> None:
        if round := table.pop("round", None):
            table["attended"] = round.pop("attended")
            table["kind"] = {"type": "round", **round}
        elif original := self._originals.get(table["game"]):
            table["kind"] = {"type": "practice", "original": original}
        for seat, occupant in enumerate(table["seats"]):
            if occupant and occupant.get("took_over_from"):  # this was a name, not an id
                occupant["took_over_from"] = self._last_sitters.get((table["game"], seat))

    def _news(self, player: str, tick: int, device: str | None, text: str) -> None:
        news = json.loads(text)
        note = {"what": news["type"]}
        if news["type"] == "seat_lost":
            note["what"] = "removed" if news["removed"] else "left_behind"
        if placing := news.get("placing"):
            tournament = placing["tournament"]
            note["where"] = {"key": tournament, "maker": self._makers[tournament]}
        elif name := news.get("name"):
            note["where"] = {"key": f"news {tick}", "maker": [*self._bearers[name], ""][0]}
            self._title(note["where"]["key"], name, note["where"]["maker"])
        if who := news.get("winner") or news.get("by"):
            note["who"] = (
                {"bot": who} if who in NAMES else {"player": [*self._bearers[who], "unknown"][0]}
            )
        self._put("news", player, tick, device, note)

    def _sitter(self, old: Any) -> dict[str, str]:
        if not (player := old.get("player")):
            return {"bot": old["name"]}
        self._note_name(player, old["name"])
        return {"player": player}

    def _note_name(self, player: str, name: str) -> None:
        if player not in self._bearers[name]:
            self._bearers[name].append(player)

    def _title(self, key: str, name: str, maker: str) -> None:
        """A name that its maker has had was the default."""
        if name and maker not in self._bearers[name]:
            self._put("titles", key, name, maker)

    def _put(self, table: str, *values: object) -> None:
        insert(self._db, table, sealed(values), "REPLACE")

    def _each(self, query: str, convert: Callable[..., object]) -> None:
        for row in self._db.execute(query).fetchall():
            self._guarded(convert, *row)

    def _guarded(self, convert: Callable[..., object], *arguments: object) -> None:
        try:
            convert(*arguments)
        except _UNREADABLE:
            logger.error("a damaged row is left out. It is in the backup from before the upgrade")


def _final_standings(played: list[Any]) -> list[dict[str, object]]:
    """As they were when these tournaments ended, when half of the deals earned a place."""
    results = defaultdict(list)
    for hands in (hands for deal in played for hands in deal["hands"]):
        for hand in (each for each in hands if each["was_there"]):
            mean = Fraction(sum(each["points"] for each in hands), len(hands))
            results[hand["sitter"]["player"]].append(hand["points"] - mean)
    scores = {player: sum(own) / len(own) for player, own in results.items()}
    placed = [player for player, own in results.items() if 2 * len(own) >= len(played)]
    place = dict(zip(placed, places([scores[player] for player in placed]), strict=True))
    return [
        {"player": player, "place": place.get(player), "score": float(score)}
        for player, score in scores.items()
    ]
