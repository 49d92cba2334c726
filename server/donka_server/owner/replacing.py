"""Puts other files in place of the data, all at once, and keeps what they replace.

The new files are made in a folder of their own, whose name then says how far the work has got.
From `checked` on, whoever next opens the data finishes a replacement that was cut short.
"""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from donka_server.owner import layout
from donka_server.storage import files

_UNPACKING, _CHECKED, _MOVING_IN = "unpacking", "checked", "moving-in"
_ALL = (*layout.KEPT, *layout.SIDE_FILES)


@contextmanager
def new_data(folder: Path) -> Iterator[Path]:
    """Gives an empty folder to fill. Afterwards its parent holds the replaced files, if any."""
    prefix = f"{layout.REPLACED}{time.strftime('%Y-%m-%d-%H%M%S')}-"
    replaced = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
    try:
        (new := replaced / _UNPACKING).mkdir(mode=0o700)
        yield new
        for path in filter(Path.is_file, new.iterdir()):
            with path.open("r+b") as file:
                files.sync(file.fileno())
        _advance(new, _CHECKED)
    finally:
        finish(folder)


def finish(folder: Path) -> None:
    """Each step can be taken twice, so this can be cut short too."""
    for replaced in folder.glob(f"{layout.REPLACED}*/"):
        shutil.rmtree(replaced / _UNPACKING, ignore_errors=True)
        if (replaced / _CHECKED).exists():
            _move(folder, replaced)
            _advance(replaced / _CHECKED, _MOVING_IN)
        if (replaced / _MOVING_IN).exists():
            _move(replaced / _MOVING_IN, folder)
            shutil.rmtree(replaced / _MOVING_IN)
        with suppress(OSError):  # it stays unless it is empty
            replaced.rmdir()


def _move(source: Path, target: Path) -> None:
    for name in _ALL:
        with suppress(FileNotFoundError):
            (source / name).rename(target / name)
    files.sync_folder(target)
    files.sync_folder(source)


def _advance(stage: Path, name: str) -> None:
    stage.rename(stage.with_name(name))
    files.sync_folder(stage.parent)
