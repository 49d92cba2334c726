"""Backups and restoring, in this process."""

import datetime
import itertools
import os
import random
import shutil
import signal
import sqlite3
import sys
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import trio

from donka_process.errors import CommandError
from donka_server.net.key import open_key
from donka_server.owner import backups, layout
from donka_server.process import as_owner, launch
from donka_server.process.flags import Call
from donka_server.storage import database

OLD_DATA = Path(__file__).parent.parent / "fixtures" / "format-1-da27744.db"


def do(data, *words):
    return as_owner.run(Call(tuple(map(str, words)), data))


def make_data(data, note):
    with launch.open_data(data) as store:
        store.disk.db.executescript(
            f"CREATE TABLE notes (text); INSERT INTO notes VALUES ('{note}')"
        )
    open_key(data)
    return data


def contents(data):
    """As a server finds them."""
    with launch.open_data(data) as store:
        notes = [text for (text,) in store.disk.db.execute("SELECT text FROM notes")]
        return notes, (data / layout.KEY).read_bytes()


def as_after_a_crash(data, note):
    """The latest commit is only in SQLite's log."""
    with launch.open_data(data) as store:
        store.disk.db.execute("INSERT INTO notes VALUES (?)", (note,))
        left = {path: path.read_bytes() for path in data.glob("donka.db*")}
    for path, content in left.items():
        path.write_bytes(content)


@pytest.fixture
def data(tmp_path):
    return make_data(tmp_path / "data", "first")


@pytest.fixture
def backup(data, tmp_path):
    do(data, "backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_a_restore_after_a_crash_keeps_what_it_replaces(data, backup):
    key = contents(data)[1]
    as_after_a_crash(data, "second")
    said = do(data, "restore", backup)
    (replaced,) = data.glob("replaced-*")
    assert str(replaced) in said
    assert contents(data) == (["first"], key) and contents(replaced) == (["first", "second"], key)


def test_a_backup_is_private_and_never_replaces_another_kind_of_file(data, backup, tmp_path):
    assert sys.platform == "win32" or backup.stat().st_mode & 0o777 == 0o600
    do(data, "backup", backup)
    for target, cause in [
        (data / "key.pem", "exists and is not a backup"),
        (tmp_path, "is a folder"),
        (tmp_path / "nowhere" / "x.zip", "there is no folder"),
    ]:
        with pytest.raises(CommandError, match=cause):
            do(data, "backup", target)


def test_a_spoilt_backup_changes_nothing(data, backup, tmp_path):
    as_after_a_crash(data, "second")
    whole, spoilt, randomness = backup.read_bytes(), tmp_path / "spoilt", random.Random(1)
    variants = [b"", whole[:-30], whole[: len(whole) // 2]]
    # A changed byte of a header, or of compressed zeros, can leave the data whole. These cannot.
    with zipfile.ZipFile(backup) as archive, zipfile.ZipFile(spoilt, "w") as uncompressed:
        uncompressed.writestr("donka.db", archive.read("donka.db"))
    plain = spoilt.read_bytes()
    for place in randomness.sample(range(100, len(plain) - 1000), 10):
        variants.append(plain[:place] + bytes([plain[place] ^ 0x55]) + plain[place + 1 :])
    for name, content in [("donka.db", b""), ("donka.db", b"text" * 2000), ("../donka.db", b"x")]:
        with zipfile.ZipFile(spoilt, "w") as archive:
            archive.writestr(name, content)
        variants.append(spoilt.read_bytes())
    for variant in variants:
        spoilt.write_bytes(variant)
        with pytest.raises(CommandError, match="damaged or is not a backup"):
            do(data, "restore", spoilt)
    with pytest.raises(CommandError, match="a copy of a data file"):
        do(data, "restore", OLD_DATA)
    with pytest.raises(CommandError, match="cannot read"):
        do(data, "restore", tmp_path / "missing")
    assert contents(data)[0] == ["first", "second"] and not list(data.glob("replaced-*"))


@pytest.mark.parametrize("damage", [b"", b"nonsense" * 1000], ids=["emptied", "overwritten"])
def test_damaged_data_names_the_newest_backup_and_the_command(data, damage):
    (data / "backups").mkdir()
    do(data, "backup", backup := data / "backups" / "daily-2026-01-02.zip")
    (data / "donka.db").write_bytes(damage)
    with pytest.raises(CommandError) as failure:
        contents(data)
    assert f"donka-server restore {backup} --data {data}" in str(failure.value)
    do(data, "restore", backup)
    assert contents(data)[0] == ["first"]


def test_old_data_is_backed_up_as_it_was_before_it_is_migrated(tmp_path):
    shutil.copy(OLD_DATA, tmp_path / "donka.db")
    players = do(tmp_path, "players")
    (backup,) = (tmp_path / "backups").glob("before-upgrade-*.zip")
    do(tmp_path / "elsewhere", "restore", backup)
    assert database.format_of(tmp_path / "elsewhere" / "donka.db") == 1
    assert do(tmp_path / "elsewhere", "players") == players


def test_a_copy_taken_between_commits_is_whole(data, monkeypatch):
    monkeypatch.setattr(backups, "_PAGES_A_STEP", 2)
    copies = []
    with launch.open_data(data) as store:
        db = store.disk.db
        copier = threading.Thread(target=lambda: copies.append(backups.copy_database(db, data)))
        copier.start()
        while copier.is_alive():
            with store.transaction():
                db.executemany("INSERT INTO notes VALUES (?)", [("left",), ("right",)])
            copier.join(0.002)
        with closing(sqlite3.connect(copies[0])) as copy:
            counts = dict(copy.execute("SELECT text, count(*) FROM notes GROUP BY text"))
            assert copy.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert counts["left"] == counts["right"] > 1


async def test_there_is_one_backup_for_each_day_with_a_change_and_only_a_few(data, monkeypatch):
    class Calendar(datetime.date):
        @classmethod
        def today(cls):
            checks.append(day)
            return cls(2030, 1, day)

    async def checked():
        checks.clear()
        with trio.fail_after(60):
            while len(checks) < 3:
                await trio.sleep(0.001)
        return sorted(int(path.stem[-2:]) for path in (data / "backups").glob("daily-*"))

    checks, day = [], 1
    monkeypatch.setattr(backups, "date", Calendar)
    monkeypatch.setattr(backups, "CHECK_INTERVAL", 0.001)
    monkeypatch.setattr(backups, "DAILY_KEPT", 3)
    for today, changes, kept in [
        (1, 0, []),
        (2, 2, [2]),
        (3, 0, [2, 3]),  # it holds yesterday's second change
        (4, 0, [2, 3]),
        (5, 1, [2, 3, 5]),
        (6, 1, [3, 5, 6]),
    ]:
        day = today
        with launch.open_data(data) as store:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(backups.back_up_daily, data, store.disk)
                for _ in range(changes):
                    await checked()
                    store.disk.db.execute("INSERT INTO notes VALUES ('more')")
                assert await checked() == kept
                nursery.cancel_scope.cancel()


def killed_at(step, *command):
    """Runs a command in a fork, and kills that before its `step`-th call that may touch a file."""
    steps = itertools.count()

    def count(frame, event, function):
        module = getattr(function, "__module__", None)
        touches = module == "posix" or type(getattr(function, "__self__", 0)).__module__ in (
            "_io",
            "sqlite3",
        )
        if event == "c_call" and touches and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    if not (child := os.fork()):
        status = 1
        try:
            threading.setprofile(count)
            sys.setprofile(count)
            do(*command)
            status = 0
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="forks")
allows_fork = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def random_steps(mean_gap):
    randomness = random.Random(1)
    return itertools.accumulate(randomness.randrange(1, 2 * mean_gap) for _ in itertools.count())


@needs_fork
@allows_fork
def test_a_killed_restore_leaves_the_old_data_or_the_new_and_loses_neither(data, backup, tmp_path):
    other, outcomes = make_data(tmp_path / "other", "other"), set()
    old, new = (["other", "late"], contents(other)[1]), contents(data)
    as_after_a_crash(other, "late")
    for step in random_steps(6):
        target = shutil.copytree(other, tmp_path / f"try-{step}")
        if not killed_at(step, target, "restore", backup):
            break
        is_restored = contents(target) == new
        outcomes.add(is_restored)
        assert contents(next(target.glob("replaced-*")) if is_restored else target) == old
    assert outcomes == {False, True}


@needs_fork
@allows_fork
def test_a_killed_backup_leaves_the_data_and_a_whole_backup(data, backup, tmp_path):
    as_after_a_crash(data, "second")
    outcomes, latest = set(), contents(data)
    for step in random_steps(40):
        was_killed = killed_at(step, data, "backup", backup)
        assert contents(data) == latest
        do(tmp_path / f"try-{step}", "restore", backup)
        outcomes.add(len(contents(tmp_path / f"try-{step}")[0]))
        if not was_killed:
            break
    assert outcomes == {1, 2}
