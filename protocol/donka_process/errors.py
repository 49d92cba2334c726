"""The ways in which a command fails. Each message is one line, for whoever ran the command."""

from typing import TypeVar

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
