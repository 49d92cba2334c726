"""What the client must know about a kind of table, wherever the player is. See `kinds/`."""

from dataclasses import dataclass

from donka_client.text import help_text, menus
from donka_client.text.phrase import Phrase


@dataclass(frozen=True)
class TableKind:
    """The defaults describe an ordinary table."""

    name: str = "ordinary"
    """The `kind` of a view or a listing."""
    label: Phrase = menus.TO_TARGET
    """Says what is played, in titles and in the lobby. It may use the target, `{n}`."""
    aim: Phrase = help_text.AIM
    """Says on the help page how one wins. It may use the `{target}`."""
    is_game: bool = True
    """Whether it goes into the history, and has a seat worth keeping. Any other kind of table
    is private, with no chat and no id. Leaving it asks nothing, and leads back to where one was."""
    is_hosted: bool = True
    """Whether a host sets its rules, lets people in and starts a rematch."""


ORDINARY = TableKind()
