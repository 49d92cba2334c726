"""One of Donka's programs run by another: the client's server, or the server's `donka-web`.

A child prints one line of JSON when it is ready. It ends when its standard input closes, so it
cannot outlive its parent, even one that is killed.
"""

import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import trio

from donka_process.command import CommandError, first_of, say
from donka_protocol import schema
from donka_protocol.text import clean

Report = TypeVar("Report")

_END_WITHIN = 5.0


class ChildFailed(Exception):
    """The message is one line that gives the cause. It is empty if the child gave none."""


class Child(trio.abc.AsyncResource, Generic[Report]):
    """The parent's hold on a running child. Closing it ends the child."""

    report: Report

    def __init__(self, process: trio.Process) -> None:
        self._process = process

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    async def log(self) -> AsyncIterator[str]:
        """The lines of the child's standard error, until it ends."""
        assert self._process.stderr, "the child was started without `hears_log`"
        begun = b""
        async for data in self._process.stderr:
            *lines, begun = (begun + data).split(b"\n")
            for line in lines:
                yield line.decode(errors="replace").rstrip()

    async def aclose(self) -> None:
        process = self._process
        assert process.stdin
        with trio.move_on_after(_END_WITHIN, shield=True):
            await process.stdin.aclose()
            await process.wait()
        process.kill()
        for stream in filter(None, (process.stdout, process.stderr)):
            await trio.aclose_forcefully(stream)

    async def _read_report(self, shape: type) -> None:
        """This has no time limit, since a server may take minutes to upgrade years of games."""
        assert self._process.stdout
        line, last_words = b"", ""
        while b"\n" not in line and (data := await self._process.stdout.receive_some()):
            line += data
        if not line and self._process.stderr:
            async for words in self.log():
                last_words = words or last_words
        try:
            fields = json.loads(line)
            if isinstance(fields, dict) and "error" in fields:
                raise ChildFailed(clean(str(fields["error"])))
            self.report = schema.reader(shape)(fields)
        except ValueError:
            raise ChildFailed(clean(last_words)) from None


async def start_child(
    module: str,
    flags: Sequence[str],
    shape: type[Report],
    *,
    environment: Mapping[str, str] | None = None,
    hears_log: bool = False,
) -> Child[Report]:
    """Runs `module`, and reads its report as the dataclass `shape`. Raises `ChildFailed`.

    Secrets belong in `environment`, because other users can see a process's flags.
    With `hears_log`, the caller must keep reading `Child.log`.
    """
    # The child has a process group of its own. Ctrl-C then reaches only the parent, which may
    # still need the child for its last words.
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    try:
        process = await trio.lowlevel.open_process(
            # -P keeps a stray random.py in the working folder from being imported.
            [sys.executable, "-P", "-m", module, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if hears_log else subprocess.DEVNULL,
            env={**os.environ, **(environment or {})},
            **apart,
        )
    except OSError as error:
        raise ChildFailed(error.strerror) from None
    child = Child[Report](process)
    try:
        await child._read_report(shape)
    except BaseException:
        await child.aclose()
        raise
    return child


def run_as_child(command: Callable[[], object]) -> int:
    """Returns the exit status. A child that cannot start reports its `error`."""
    status = 0
    try:
        command()
    except* (CommandError, OSError) as errors:
        say(json.dumps({"error": str(first_of(errors))}))
        status = 1
    return status


async def serve_parent(**report: object) -> None:
    """Prints the child's one line, and returns when the parent has closed the child or has died."""
    say(json.dumps(report))
    # On Windows, a process that inherited the input would hang at start while it is being read.
    from_parent = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    while await trio.to_thread.run_sync(os.read, from_parent, 1024, abandon_on_cancel=True):
        pass
