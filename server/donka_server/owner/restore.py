"""Puts a backup in place of the data. Whoever has been shut out since stays out."""

import filecmp
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from donka_process.command import CommandError
from donka_server.owner import backups, layout, repair, replacing
from donka_server.storage import database, salvage
from donka_server.storage.change_notices import Changes
from donka_server.storage.chat import Chat
from donka_server.storage.devices import Device
from donka_server.storage.players import Players
from donka_server.storage.rows import Rows, StorageFailed
from donka_server.storage.store import Server


def restore(backup: Path, folder: Path) -> str:
    """The caller holds `folder`. Returns what to tell the owner."""
    said = [f"Restored {backup} to {folder}."]
    try:
        with replacing.new_data(folder) as new:
            backups.unpack(backup, new)
            if not backups.was_sound(backup):
                said.append("It was taken of damaged data, and holds all that could then be read.")
            said += _carry_over(folder, new)
    except OSError as error:
        raise CommandError(f"cannot restore to {folder}: {error.strerror}") from None
    except (CommandError, StorageFailed) as error:
        raise CommandError(f"{str(error).rstrip('.')}. Nothing was changed") from None
    backups.note_change(folder)
    if new.parent.exists():
        said.append(f"What it replaced is in {new.parent}.")
    return " ".join(said)


def _carry_over(folder: Path, new: Path) -> list[str]:
    """Gives the restored data what it keeps of today's, and returns sentences that say so."""
    had_password_file = (new / layout.PASSWORD).exists()
    if not had_password_file:  # or it would be taken for lost
        (new / layout.PASSWORD).write_text(backups.NO_PASSWORD)
    server = salvage.server_id(new / layout.DATABASE)
    with tempfile.TemporaryDirectory(dir=new) as scratch:
        if is_same_server := _latest_data(folder, Path(scratch), server):
            _keep_shut_out(Path(scratch), new)
    has_same_key = filecmp.cmpfiles(folder, new, [layout.KEY], shallow=False)[0]
    if not (is_same_server or has_same_key):
        return []
    own = "It is this server's own, so today's"
    try:
        backups.read_password(folder)
        if had_password_file or (folder / layout.PASSWORD).exists():
            shutil.copy(folder / layout.PASSWORD, new)
    except (ValueError, FileNotFoundError):
        now = "the backup's applies" if had_password_file else "as in the backup, there is none"
        lost = f"Today's password is lost or damaged, so {now}."
        return [f"{own} bans and sign-outs stay.", lost] if is_same_server else [lost]
    kept = "password, bans and sign-outs stay" if is_same_server else "password stays"
    return [f"{own} {kept}."]


def _latest_data(folder: Path, scratch: Path, server: str | None) -> bool:
    """Copies today's database, or else the newest backup's. Returns whether it is that server's."""
    copy = scratch / layout.DATABASE
    with suppress(database.StoreError, sqlite3.Error):
        if database.format_of(folder / layout.DATABASE):
            repair.sound_copy(folder, scratch)
            return salvage.server_id(copy) == server
    for backup in backups.newest_first(folder):
        with suppress(CommandError):
            backups.unpack(backup, scratch)
            return salvage.server_id(copy) == server
    return False


def _keep_shut_out(todays: Path, restored: Path) -> None:
    with (
        closing(database.open_database(todays)) as old,
        closing(database.open_database(restored)) as new,
    ):
        today, rows = Rows(old, todays), Rows(new, restored)
        now, players = Players(today, Changes()), Players(rows, Changes())
        devices = {each.token_hash: each for each in today.find(Device, "NOT is_signed_out")}
        with rows.transaction():
            for server in today.find(Server):  # so that ticks go on growing
                rows.put(server)
            for player in players.all():
                current = now.get(player.id)
                if not current.name and now.knows(player.id):
                    Chat(rows, players).forget(player.id)
                    players.forget(player)
                    player = replace(player, name="")
                is_admin = player.is_admin and current.is_admin
                rows.put(replace(player, is_banned=current.is_banned, is_admin=is_admin))
            for device in rows.find(Device):
                rows.put(replace(device, is_signed_out=device.token_hash not in devices))
            for device in devices.values():  # a ban holds on what came after the backup too
                if (owner := now.get(device.player)).is_banned:
                    rows.put(replace(device, player=owner.id))
                    if not players.knows(owner.id):
                        rows.put(owner)
