"""Files that releases wrote. Never write a fixture again: add one beside it for a new format."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import trio

from donka_server.storage import migrations
from donka_server.storage.database import StoreError
from donka_server.storage.migrations import format_2
from donka_server.storage.store import Store
from tests.support.peer import in_phase, play_together
from tests.support.tournaments import news, play_round

TOKENS = {
    "Ana": "Dyw-0KTSN9g1rqXQngj4xmG19qSPg3i1",
    "Bo": "axTrDcG8siuCXrcvJxSgcs3zbM9APj23",
    "BO": "DzlzkBRlRgjnvXwkzqgAorEcj_MtEApE",
    "bo": "GCg5pzwSLeNvsInFnCY1UYGNZb0PcOlz",
    "Cvet": "1gqbgGCG6OtLBTL-t-7Vl0jQZAazcH6I",
    "P0": "NbynoVEzuOPkCE1xMwLE2K5F5D5K7z-A",
    "P1": "HP49Tq9g-Trx_ikt81fOKrJZ2PzHVqbA",
    "P2": "9eq0R6IrNQ4EXdeeMggjmCh2x3DKp9P7",
    "P3": "F51CBKeF3u0CMbbLi0R1C_rBmGlha0uv",
    "P4": "bUTfPHX-V-ouEPi0CO5HmRzBiyV-IYq5",
}


@pytest.fixture
def written_by(tmp_path):
    def copy(commit):
        (tmp_path / "data").mkdir()
        fixture = Path(__file__).parent / "fixtures" / f"format-1-{commit}.db"
        return Path(shutil.copy(fixture, tmp_path / "data" / "donka.db"))

    return copy


async def test_a_file_of_the_first_release_opens_whole(serve, written_by):
    written_by("890cc9f")
    server = await serve()
    ana = await server.player("Ana", token="7qcNWXFx1NfE6-pVT2XDfuaYvxURzITK")
    bo = await server.player("Боян", token="0zjo1DNaRC-AOT8MXlXuN7hWJondTtz9")
    view = ana.view
    assert (view["name"], view["deal"], len(view["tricks"])) == ("Обяд", 3, 5)
    assert (view["totals"], " ".join(view["hand"])) == ([32, 9, 27, 16], "4D 5D 6D AS 2H 7H TH AH")
    assert (view["rules"]["jack_of_diamonds"], view["last_deal"]) == (True, True)
    assert [player["stand_in"] for player in bo.view["players"]] == [False, False, True, False]

    record = await ana.answer("record")
    assert (record["games"], record["reviewed"], record["rating"]) == (1, 1, 1213)
    unfinished, finished = (await ana.answer("history"))["games"]
    assert unfinished["marks"] == ["hint", "seat_changed"]
    assert (await ana.answer("export", game=finished["game"]))["deals"].count("N:") == 3
    server.store.rebuild_record()
    assert await ana.answer("record") == record

    practising = await server.player("Dan", token="xfoB4KoG6WtbxGxKti-2Fd5G_x1HJYeh")
    assert practising.view["retry"]["game"] == finished["game"]
    await play_together([ana, bo, practising], in_phase("over", "scored"))


async def test_games_reviews_and_ratings_of_the_second_release_are_as_they_were(serve, written_by):
    written_by("da27744")
    server = await serve()
    ana = await server.player("Ana", token=TOKENS["Ana"])
    assert (ana.view["deal"], ana.view["totals"], len(ana.view["tricks"])) == (2, [1, 0, 24, 1], 3)
    assert " ".join(ana.view["hand"]) == "9C 9D TD KD 2S 4S 7S TS AS 8H"
    record = await ana.answer("record")
    kept = {"games": 1, "deals": 5, "points": 41, "lost": 13.11, "rating": 1180, "puzzles": 3}
    assert {key: record[key] for key in kept} == kept
    unfinished, finished = (await ana.answer("history"))["games"]
    assert (unfinished["winner"], finished["totals"]) == (None, [40, 32, 19, 13])
    assert (await ana.answer("puzzle"))["game"] == finished["game"]

    cvet = await server.player("Cvet", token=TOKENS["Cvet"])
    assert (cvet.view["kind"], cvet.view["retry"]["game"]) == ("practice", finished["game"])
    await cvet.play_until(in_phase("over"))
    await cvet.do("leave")
    await cvet.do("join", table=ana.view["table"])
    assert cvet.view["seat"] == 1, "she left that seat in this deal"


async def test_of_old_namesakes_the_one_who_played_last_keeps_the_name(serve, written_by):
    written_by("da27744")
    server = await serve()
    earlier, idle, latest = [await server.player(n, token=TOKENS[n]) for n in ("Bo", "BO", "bo")]
    assert (latest.name, earlier.name, idle.name) == ("bo", "Bo 2", "BO 3")
    assert (latest.view["seat"], (await earlier.answer("record"))["rating"]) == (2, 1299)


async def test_a_tournament_of_the_second_release_is_played_to_its_end(
    serve, written_by, autojump_clock
):
    written_by("da27744")
    server = await serve()
    peers = [await server.player(f"P{n}", token=TOKENS[f"P{n}"]) for n in range(5)]
    assert " ".join(peers[0].view["hand"]) == "AD 4S 9S QS KS 3H 6H 8H 9H JH KH"
    assert [row["score"] for row in news(peers[0])["standings"]] == [-1.75, -0.5, 0.5, 1, 1.75]
    await play_round(peers)
    await trio.sleep(1)
    assert news(peers[0])["phase"] == "over"
    assert [row["deals"] for row in news(peers[0])["standings"]] == [4] * 5


def test_a_migration_that_fails_half_way_leaves_the_old_format_whole(written_by, monkeypatch):
    path = written_by("da27744")

    def dump():
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())

    def convert_and_fail(db):
        format_2.convert(db)
        db.execute("SELECT nonsense")

    before = dump()
    monkeypatch.setitem(migrations._MIGRATIONS, 2, (format_2.SCHEMA, convert_and_fail))
    with pytest.raises(StoreError):
        Store(path.parent)
    assert dump() == before
