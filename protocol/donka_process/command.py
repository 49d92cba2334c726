"""Runs a command in a terminal: its flags, its streams, and the one line with which it fails."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Any, NoReturn, TypeVar

from donka_protocol.text import clean

Error = TypeVar("Error", bound=BaseException)


class CommandError(Exception):
    exit_status = 1


class UsageError(CommandError):
    """The command line is wrong."""

    exit_status = 2


def first_of(errors: BaseExceptionGroup[Error]) -> Error:
    """Trio wraps an error in one group for each nursery that it leaves."""
    first = errors.exceptions[0]
    return first_of(first) if isinstance(first, BaseExceptionGroup) else first


class Parser(argparse.ArgumentParser):
    """Raises `UsageError`. It takes no abbreviations, which a new flag could make ambiguous."""

    def __init__(self, prog: str, description: str | None = None, **more: Any) -> None:
        super().__init__(prog, description=description, allow_abbrev=False, **more)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see --help)")


def run_command(name: str, command: Callable[[], object]) -> int:
    """Returns the exit status."""
    prepare_streams()
    status = 0
    try:
        command()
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


def number(kind: Callable[[str], float], least: float, most: float = inf) -> Callable[[str], float]:
    """Makes the `type` of a flag whose value is an `int` or a `float`."""

    def parse(text: str) -> float:
        is_well_formed = kind is float or (text.isascii() and text.isdigit())
        with suppress(ValueError):
            value = kind(text.replace(",", "."))
            if is_well_formed and least <= value <= most and value < inf:
                return value
        what = "whole number" if kind is int else "number"
        end = f"to {most}" if most < inf else "up"
        raise argparse.ArgumentTypeError(f"{text!r} is not a {what} from {least} {end}")

    return parse
