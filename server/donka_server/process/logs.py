"""The log: one line an event, written by a thread so that a stuck terminal cannot stop a game."""

import logging
import queue
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from donka_process.command import first_of
from donka_protocol.text import clean

_MAX_BACKLOG = 10_000


def _one_line(record: logging.LogRecord) -> str:
    line = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {record.getMessage()}"
    if record.exc_info and record.exc_info[1]:
        line += f" ({_describe(record.exc_info[1])})"
    return clean(line)


def _describe(error: BaseException) -> str:
    """Gives an error's type and place, but not its text, which could hold a hand or a token."""
    error = first_of(error) if isinstance(error, BaseExceptionGroup) else error
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__} at {places}"


class _Backlog(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.lines: queue.Queue[str | None] = queue.Queue(_MAX_BACKLOG)

    def emit(self, record: logging.LogRecord) -> None:
        self.put(_one_line(record))

    def put(self, line: str | None) -> None:
        with suppress(queue.Full):
            self.lines.put_nowait(line)

    def write_to(self, descriptor: int) -> None:
        # A buffered write that blocks would hold a lock, for which the exit would then wait.
        with open(descriptor, "wb", buffering=0, closefd=False) as file:
            while (line := self.lines.get()) is not None:
                with suppress(OSError):
                    file.write(f"{line}\n".encode())


@contextmanager
def logging_to(descriptor: int) -> Iterator[None]:
    backlog = _Backlog()
    logging.basicConfig(level=logging.INFO, handlers=[backlog], force=True)
    for library in ("zeroconf", "wakepy"):  # they are wordy about what we can do without
        logging.getLogger(library).setLevel(logging.CRITICAL)
    writer = threading.Thread(target=backlog.write_to, args=(descriptor,), daemon=True)
    writer.start()
    try:
        yield
    finally:
        backlog.put(None)
        writer.join(timeout=1)


def show_slow_work() -> None:
    """An owner's command logs only errors, and an upgrade of the data, which can take minutes."""
    logging.basicConfig(format="%(message)s")
    for name in ("donka_server.owner.folder", "donka_server.storage.progress"):
        logging.getLogger(name).setLevel(logging.INFO)
