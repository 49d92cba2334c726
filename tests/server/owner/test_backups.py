"""Taking backups and mending from them, in this process."""

import itertools
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from donka_process.command import CommandError
from donka_server.net.password import SlowHash
from donka_server.owner import backups, folder, layout
from donka_server.process import launch
from donka_server.storage import database
from tests.server.owner.data_folders import (
    OLD_DATA,
    allows_fork,
    as_after_a_crash,
    contents,
    do,
    killed_at,
    needs_fork,
    own_backups,
    random_steps,
)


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


@pytest.mark.parametrize("damage", [None, b"", b"nonsense" * 1000], ids=["gone", "empty", "junk"])
def test_damaged_data_names_the_newest_backup_and_the_command(data, damage):
    (data / "backups").mkdir()
    do(data, "backup", backup := data / "backups" / "daily-2026-01-02.zip")
    (data / "donka.db").unlink() if damage is None else (data / "donka.db").write_bytes(damage)
    with pytest.raises(CommandError) as failure:
        contents(data)
    assert f"donka-server restore {backup} --data {data}" in str(failure.value)
    assert ("afresh" in str(failure.value)) == (not damage)
    do(data, "restore", backup)
    assert contents(data)[0] == ["first"]


def test_old_data_is_backed_up_as_it_was_before_it_is_migrated(tmp_path):
    shutil.copy(OLD_DATA, tmp_path / "donka.db")
    players = do(tmp_path, "players")
    (backup,) = (tmp_path / "backups").glob("before-upgrade-*.zip")
    do(tmp_path / "elsewhere", "restore", backup)
    assert database.format_of(tmp_path / "elsewhere" / "donka.db") == 1
    assert do(tmp_path / "elsewhere", "players") == players


@pytest.mark.parametrize("meanwhile", ["nothing", "PASSIVE", "TRUNCATE"])
@pytest.mark.parametrize("has_empty_log", [False, True])
def test_a_copy_taken_during_play_is_whole(data, tmp_path, monkeypatch, meanwhile, has_empty_log):
    def play():
        for _ in range(100):
            with store.transaction():
                store.players.add("left")
                store.players.add("right")

    def copy_with_play_half_way(path, copy):
        first_half = path.read_bytes()[: path.stat().st_size // 2]
        if next(copies) < 3:
            play()
            if meanwhile != "nothing":
                store.disk.db.execute(f"PRAGMA wal_checkpoint({meanwhile})")
        copy.write_bytes(first_half + path.read_bytes()[len(first_half) :])

    copies = itertools.count()
    monkeypatch.setattr(backups, "_copy_file", copy_with_play_half_way)
    with launch.open_data(data) as store:
        play()
        if has_empty_log:
            store.disk.wipe_write_ahead_log()
        assert backups.take(data, tmp_path / "copy.zip")
    do(tmp_path / "elsewhere", "restore", tmp_path / "copy.zip")
    names = contents(tmp_path / "elsewhere")[0]
    assert names.count("left") == names.count("right") >= 300


def test_data_that_never_holds_still_leaves_the_earlier_backup(data, backup, monkeypatch):
    def change(path, copy):
        store.disk.wipe_write_ahead_log()
        store.players.add("more")

    before = backup.read_bytes()
    monkeypatch.setattr(backups, "_copy_file", change)
    with launch.open_data(data) as store, pytest.raises(CommandError, match="changes faster"):
        backups.take(data, backup)
    assert backup.read_bytes() == before


def test_damage_is_mended_from_a_backup_and_reported_until_the_owner_has_read_it(data):
    backups.take_own(data, "daily")
    as_after_a_crash(data, "second")
    with closing(sqlite3.connect(data / "donka.db")) as db, db:
        db.execute("UPDATE players SET name = 'firsu' WHERE name = 'first'")
    assert "WARNING" in do(data, "backup", data.parent / "of-damaged.zip")
    assert "damage hit players" in do(data, "status") and contents(data)[0] == ["first", "second"]
    assert any(name.startswith("kept-") for name in own_backups(data))
    next(data.glob("damage-*.txt")).unlink()
    assert "WARNING" not in do(data, "status")


def test_damaged_data_of_an_older_format_is_backed_up_and_upgraded(tmp_path):
    whole = bytearray(OLD_DATA.read_bytes())
    page = whole.index(b'"type":"reviewed"') // 4096
    whole[page * 4096 : (page + 1) * 4096] = bytes(4096)
    (tmp_path / "donka.db").write_bytes(whole)
    assert "the moves of games" in do(tmp_path, "status") and "Ana" in do(tmp_path, "players")
    assert database.format_of(tmp_path / "donka.db") == 3
    assert own_backups(tmp_path)[0].startswith("before-upgrade")


def test_a_lost_password_is_put_back_and_a_lost_key_is_reported(data):
    folder.write_password(data, SlowHash(bytes(16), bytes(32)))
    backups.take_own(data, "daily")
    for name in (layout.PASSWORD, layout.KEY):
        (data / name).unlink()
    status = do(data, "status")
    assert "key.pem was gone" in status and folder.read_password(data)
    folder.write_password(data, None)
    assert "none, so only local" in do(data, "status")


def test_a_backup_needs_no_room_in_the_data_folder(data, tmp_path, monkeypatch):
    def full(*_, **__):
        raise database.StoreError("the disk is full")

    as_after_a_crash(data, "second")
    before = {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}
    with monkeypatch.context() as patch:
        patch.setattr(folder, "hold", full)
        do(data, "backup", tmp_path / "backup.zip")
    assert before == {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}
    do(tmp_path / "elsewhere", "restore", tmp_path / "backup.zip")
    assert contents(tmp_path / "elsewhere") == contents(data)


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
