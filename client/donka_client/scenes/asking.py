"""Asks before something that cannot be taken back."""

from donka_client.text.phrase import Command
from donka_client.ui.dialogs import confirm
from donka_client.ui.stack import Ui


async def is_sure(ui: Ui, title: str, meaning: str, yes: Command) -> bool:
    """A script is not asked, because its next line is meant for something else."""
    return not ui.display.is_watched or await confirm(ui, title, [meaning], yes)
