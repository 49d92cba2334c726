"""Restoring a backup, in this process."""

import random
import re
import shutil
import zipfile

import pytest

from donka_process.command import CommandError
from donka_server.net.password import SlowHash
from donka_server.owner import backups, folder
from donka_server.process import launch
from tests.server.owner.data_folders import (
    OLD_DATA,
    allows_fork,
    as_after_a_crash,
    contents,
    do,
    killed_at,
    make_data,
    needs_fork,
    random_steps,
)


def test_a_restore_after_a_crash_keeps_what_it_replaces(data, backup):
    key = contents(data)[1]
    as_after_a_crash(data, "second")
    said = do(data, "restore", backup)
    (replaced,) = data.glob("replaced-*")
    assert str(replaced) in said
    assert contents(data) == (["first"], key) and contents(replaced) == (["first", "second"], key)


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


@pytest.mark.parametrize("has_lost_its_file", [False, True])
def test_a_restore_over_its_own_data_lets_in_nobody_who_was_shut_out(
    data, tmp_path, has_lost_its_file
):
    def let_in(where):
        with launch.open_data(where) as store:
            found = (store.devices.with_token(token) for token in tokens.values())
            players = [store.players.get(each.player) for each in found if each]
            return {each.name: each.is_admin for each in players if not each.is_banned}

    def add(store, name):
        tokens[name] = store.devices.add(player := store.players.add(name), "")[1]
        return player

    tokens, backup = {}, tmp_path / "backup.zip"
    with launch.open_data(data) as store:
        for name in ("Stays", "Banned", "Signed out", "Forgotten"):
            add(store, name)
    do(data, "admin", "Stays")
    do(data, "backup", backup)
    with launch.open_data(data) as store:
        store.devices.sign_out(store.devices.with_token(tokens["Signed out"]))
        store.players.update(add(store, "Came later"), is_banned=True)
    for words in [("unadmin", "Stays"), ("ban", "Banned"), ("forget", "Forgotten")]:
        do(data, *words)
    folder.write_password(data, SlowHash(bytes(16), bytes(32)))
    if has_lost_its_file:
        backups.take_own(data, "daily")
        (data / "donka.db").unlink()

    assert "today's password, bans and sign-outs stay" in do(data, "restore", backup)
    assert let_in(data) == {"Stays": False} and folder.read_password(data)
    assert (
        re.search("Came later.*banned", players := do(data, "players"))
        and "Forgotten" not in players
    )
    assert "today's" not in do(other := make_data(tmp_path / "other", "other"), "restore", backup)
    assert len(let_in(other)) == 4 and not folder.read_password(other)


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_restore_says_when_it_cannot_keep_todays_password(data, backup, is_lost):
    (data / "password.hash").write_text("scrypt:damaged")
    said = do(data, "restore", backup)
    assert "as in the backup, there is none" in said and not folder.read_password(data)

    folder.write_password(data, earlier := SlowHash(bytes(16), bytes(32)))
    do(data, "backup", backup)
    (data / "password.hash").write_text("scrypt:damaged")
    if is_lost:
        (data / "password.hash").unlink()
    said = do(data, "restore", backup)
    assert "today's bans and sign-outs stay. Today's password is lost or damaged" in said
    assert "the backup's applies" in said and folder.read_password(data) == earlier


def test_a_backup_that_was_unpacked_and_packed_again_restores(data, backup, tmp_path):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(tmp_path / "again.zip", "w") as new:
        new.writestr("__MACOSX/backup/._donka.db", b"x")
        new.writestr("backup/.DS_Store", b"x")
        for name in old.namelist():
            new.writestr(f"backup/{name}", old.read(name))
    do(tmp_path / "elsewhere", "restore", tmp_path / "again.zip")
    assert contents(tmp_path / "elsewhere") == contents(data)


@needs_fork
@allows_fork
def test_a_killed_restore_leaves_the_old_data_or_the_new_and_loses_neither(data, backup, tmp_path):
    other, outcomes = make_data(tmp_path / "other", "other"), set()
    old, new = (["other", "late"], contents(other)[1]), contents(data)
    as_after_a_crash(other, "late")
    for step in random_steps(30):
        target = shutil.copytree(other, tmp_path / f"try-{step}")
        if not killed_at(step, target, "restore", backup):
            break
        is_restored = contents(target) == new
        outcomes.add(is_restored)
        assert contents(next(target.glob("replaced-*")) if is_restored else target) == old
    assert outcomes == {False, True}
