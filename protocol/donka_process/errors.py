"""The ways in which a command fails. Each message is one line, for whoever ran the command."""


class CommandError(Exception):
    exit_status = 1


class UsageError(CommandError):
    """The command line is wrong."""

    exit_status = 2
