"""Mends the data before a server starts on it, and leaves the owner a report of what it did."""

import logging
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from donka_process.command import CommandError
from donka_server.net.key import open_key
from donka_server.owner import backups, layout, replacing
from donka_server.storage import files, salvage

logger = logging.getLogger(__name__)

_IN_WORDS = {
    "the id by which devices know this server": {"server"},
    "players": {"players"},
    "players' devices": {"devices"},
    "the moves of games": {"log"},
    "open tables": {"tables", "seats"},
    "tournaments": {"tournaments", "endings", "placings"},
    "lessons and the deals of the day": {"attempts", "days"},
    "reviews": {"reviews", "mistakes"},
    "chat": {"chat"},
}
"""The tables whose rows someone could miss."""


def mend_database(folder: Path) -> None:
    """The damaged file is kept."""
    path = folder / layout.DATABASE
    if not (damaged := salvage.damaged_tables(path)):
        return
    logger.warning("%s is damaged: copying all that can be read", path)
    with replacing.new_data(folder) as new:
        source = sound_copy(folder, new)
        for name in (layout.KEY, layout.PASSWORD):
            with suppress(FileNotFoundError):
                shutil.copy(folder / name, new)
    said = [f"{layout.DATABASE} was damaged, and all that could be read is in a new one."]
    if lost := [words for words, tables in _IN_WORDS.items() if tables & damaged]:
        said.append(f"The damage hit {', '.join(lost)}.")
        filled = f"What {source} holds of those is back; anything newer that was hit is lost."
        said.append(filled if source else "No backup could fill the gaps.")
        if damaged & {"devices", "server"}:
            said.append("Whoever is signed out types their name, and you let them in.")
    else:
        said.append("No game or player is lost.")
    report(folder, " ".join([*said, f"The damaged file is in {new.parent}."]))


def sound_copy(folder: Path, new: Path) -> Path | None:
    """Copies the folder's database into `new`. Returns the backup that filled its gaps, if any."""
    path, copy = folder / layout.DATABASE, new / layout.DATABASE
    damaged = salvage.copy_readable(path, copy)
    source = _fill_gaps(copy, damaged, backups.best_first(folder)) if damaged else None
    if "server" in damaged:
        salvage.renew_server_row(copy, salvage.server_id(copy) or salvage.server_id(path))
    return source


def _fill_gaps(copy: Path, tables: set[str], candidates: list[Path]) -> Path | None:
    """Uses the first backup that can be read and that fits, and returns it."""
    for backup in candidates:
        with tempfile.TemporaryDirectory(dir=copy.parent) as old:
            try:
                backups.unpack(backup, Path(old))
            except (CommandError, OSError):
                continue
            if salvage.fill_gaps(copy, Path(old, layout.DATABASE), tables):
                return backup
    return None


def notice_lost_files(folder: Path) -> None:
    """A lost password is put back. A key is not, since the owner may have wanted a new one."""
    newest = next(filter(backups.is_backup, backups.newest_first(folder)), None)
    if newest is None:
        return
    lost = {name for name in backups.held_by(newest) if not (folder / name).exists()}
    if layout.PASSWORD in lost:
        with tempfile.TemporaryDirectory(dir=folder) as old:
            backups.unpack(newest, Path(old))
            Path(old, layout.PASSWORD).replace(folder / layout.PASSWORD)
        report(folder, f"{layout.PASSWORD} was gone, so the password is now that of {newest}.")
    if layout.KEY in lost:
        open_key(folder)
        said = f"{layout.KEY} was gone, so there is a new key, which each player must accept."
        report(folder, f"{said} For the old one, stop the server and unpack it from the backup.")


def report(folder: Path, text: str) -> None:
    """It also sets the best backup aside, where no later one pushes it out."""
    when = time.strftime("%Y-%m-%d-%H%M%S")
    for best in backups.best_first(folder)[:1]:
        kept = best.with_name(f"kept-{when}.zip")
        if not (best.name.startswith("kept-") or kept.exists()):
            with best.open("rb") as source, files.writing_whole(kept) as file:
                shutil.copyfileobj(source, file)
            shutil.copystat(best, kept)
        text += f" The last backup from before is kept as {kept if kept.exists() else best}."
    path = folder / layout.DAMAGE_REPORTS.replace("*", when)
    with path.open("a", encoding="utf-8") as report:
        report.write(f"On {when[:10]}, {text} ")
    backups.note_change(folder)
