"""Runs a command in a terminal: its flags, its streams and its one line of failure."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from donka_process.errors import CommandError, UsageError, first_of
from donka_protocol.text import clean


class Parser(argparse.ArgumentParser):
    """Raises `UsageError`. It takes no abbreviations, which a new flag could make ambiguous."""

    def __init__(self, prog: str, description: str | None = None, **more: Any) -> None:
        super().__init__(prog, description=description, allow_abbrev=False, **more)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see --help)")


def run_command(name: str, command: Callable[[list[str]], object]) -> int:
    """Calls `command` with the command line, and returns the exit status."""
    prepare_streams()
    status = 0
    try:
        command(sys.argv[1:])
    except* CommandError as errors:
        error = first_of(errors)
        print(f"{name}: {clean(str(error))}", file=sys.stderr)
        status = error.exit_status
    except* KeyboardInterrupt:
        status = 130
    return status


def prepare_streams() -> None:
    # Windows would give a pipe its old code page, which may have neither Cyrillic nor suits.
    is_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING", "").split(":")[0]
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if is_utf8 else None, errors="replace")


def say(text: str) -> None:
    """Prints at once. A server carries on even if nobody reads its output."""
    with suppress(OSError):
        print(text, flush=True)
