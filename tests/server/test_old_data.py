"""Files that releases wrote. Never write a fixture again: add one beside it for a new format."""

import re
import shutil
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path

import pytest
import trio

from donka_server.storage import migration
from donka_server.storage.database import StoreError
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

FORMAT_2_TOKENS = {
    "Ana": "ww6XRXiKrJiMDMKqNsWNphIiA8OKmerZ",
    "Zdravko": "WCPonqi6Djh0JzkWxxJWAL2Oi9ss4-ze",
    "Боян": "AiTQVFF4wKlX9cflftwttBpjwFaAyutV",
    "Troll": "Hg7YDlIVa0P7tbiSGgm5OBIljMPupHGh",
    "P0": "qATwdORSQWSXKJsMp_7KKjsr67d6BRAF",
    "P1": "I3rJMKasXVd0vXkFfIe_YGa71O-1wbmD",
    "P2": "9NnMRix0Wt6_ZRIYxOpH2nKA9xcKN4u9",
    "P3": "0HP6YVJW1O_fJYmHPhdFSRBejb59JzUH",
}
WRITTEN_AT = 1798878540


@pytest.fixture
def written_by(tmp_path, monkeypatch):
    """The clock stands at the day of the latest, or in time their unfinished games would lapse."""
    monkeypatch.setattr(time, "time", lambda: WRITTEN_AT)

    def copy(commit):
        (tmp_path / "data").mkdir()
        fixture = next((Path(__file__).parent / "fixtures").glob(f"format-*-{commit}.db"))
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
    assert (record["games"], record["reviewed"], record["rating"]) == (1, 1, 1231)
    unfinished, finished = (await ana.answer("history"))["games"]
    assert unfinished["marks"] == ["hint"]
    assert (await ana.answer("export", game=finished["game"]))["deals"].count("N:") == 3
    await server.rebuild_record()
    assert await ana.answer("record") == record

    practising = await server.player("Dan", token="xfoB4KoG6WtbxGxKti-2Fd5G_x1HJYeh")
    assert practising.view["retry"]["game"] == finished["game"]
    await play_together([ana, bo, practising], in_phase("over", "scored"))


async def test_games_and_reviews_of_the_second_release_are_as_they_were(serve, written_by):
    written_by("da27744")
    server = await serve()
    ana = await server.player("Ana", token=TOKENS["Ana"])
    assert (ana.view["deal"], ana.view["totals"], len(ana.view["tricks"])) == (2, [1, 0, 24, 1], 3)
    assert " ".join(ana.view["hand"]) == "9C 9D TD KD 2S 4S 7S TS AS 8H"
    record = await ana.answer("record")
    kept = {"games": 1, "deals": 5, "points": 41, "lost": 13.11, "rating": 1212, "puzzles": 3}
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
    assert (latest.view["seat"], (await earlier.answer("record"))["rating"]) == (2, 1302)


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


async def test_a_file_of_the_third_release_opens_whole(serve, written_by, autojump_clock):
    written_by("f3ac928")
    server = await serve()
    ana, bo = [await server.player(None, token=FORMAT_2_TOKENS[name]) for name in ("Ana", "Боян")]
    assert (ana.view["name"], ana.view["totals"], ana.welcome["admin"]) == (
        "Обяд",
        [3, 20, 0, 3],
        True,
    )
    assert " ".join(ana.view["hand"]) == "8C TC QC TD TS KS 4H 7H 9H QH"
    assert ana.of_type("earlier_chat")[0]["lines"][0]["text"] == "Здравей"
    record = await ana.answer("record")
    kept = {
        "games": 1,
        "reviewed": 2,
        "lost": 21.35,
        "rating": 1231,
        "puzzles": 2,
        "against_par": 38,
    }
    assert {key: record[key] for key in kept} == kept
    assert [(each["name"], each["behind"]) for each in record["rivals"]] == [("Zdravko", 1)]
    _, daily, finished = (await ana.answer("history"))["games"]
    assert (daily["totals"][0], finished["names"]) == (61, ["Zdravko", "Ana", "Anonymous", "Boris"])
    # No worker can answer under the mock clock, so these are the verdicts that were stored.
    assert len((await ana.answer("review", game=finished["game"], deal=1))["verdicts"]) == 13
    await play_together([ana, bo], in_phase("scored"))
    await bo.do("daily", day=daily["day"])
    assert bo.view["deal"] == 2
    troll = await server.connect()
    assert await troll.refused("hello", protocol=1, token=FORMAT_2_TOKENS["Troll"]) == "banned"

    names = ("Zdravko", "P0", "P1", "P2", "P3")
    entrants = [await server.player(None, token=FORMAT_2_TOKENS[name]) for name in names]
    (placing,) = (await entrants[0].answer("history"))["tournaments"]
    assert [placing[key] for key in ("name", "place", "players")] == ["Zdravko", 1, 5]
    first = await ana.do("standings", tournament=placing["tournament"])
    assert [row["place"] for row in first["standings"]] == [1, 2, 2, 4, 4]
    await play_round(entrants)
    assert [news(entrants[0])[key] for key in ("name", "phase")] == ["Коледа", "over"]


async def test_no_old_name_outlives_the_upgrade_and_forgetting(serve, written_by):
    path = written_by("f3ac928")
    assert b"Zdravets" in path.read_bytes()
    server = await serve()
    administration = server.server.services.administration
    administration.forget(administration.named("Zdravko"))
    stored = [each.read_bytes() for each in server.folder.iterdir()]
    for line in server.store._db.iterdump():
        stored += map(zlib.decompress, map(bytes.fromhex, re.findall(r"X'(\w+)'", line)))
    assert b"Boris" in b"".join(stored) and b"Zdrav" not in b"".join(stored)


def test_a_migration_that_fails_half_way_leaves_the_old_format_whole(written_by, monkeypatch):
    path = written_by("da27744")

    def dump():
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())

    def fail(conversion, *row):
        conversion._db.execute("SELECT nonsense")

    before = dump()
    monkeypatch.setattr(migration._Conversion, "_table", fail)
    with pytest.raises(StoreError):
        Store(path.parent)
    assert dump() == before
