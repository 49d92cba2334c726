"""The lab's one kind of error."""


class LabError(Exception):
    """Something that the user can put right. The command prints it as one line."""
