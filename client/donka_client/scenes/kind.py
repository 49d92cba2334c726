"""What the client must know about a kind of table, wherever the player is. See `kinds/`."""

from dataclasses import dataclass

from donka_client.text import manual, menus, play
from donka_client.text.phrase import Phrase


@dataclass(frozen=True)
class Kind:
    """The defaults describe an ordinary table."""

    name: str = "ordinary"
    """The `kind` of a view or a listing."""
    label: Phrase = menus.TO_TARGET
    """Says what is played, in titles and in the lobby. It may use the target, `{n}`."""
    aim: Phrase = manual.AIM
    """The first line of the help page."""
    is_game: bool = True
    """Whether it goes into the history. Only then is there a review, or a seat worth keeping."""
    is_private: bool = False
    """Whether nobody else can come to the table, so that it needs no chat and no id."""
    is_hosted: bool = True
    """Whether a host sets its rules, lets people in and starts a rematch."""
    last_warning: Phrase = play.CLOCK_SOON
    """What a `warned` means once the game is over. It may use the seconds left, `{n}`."""


ORDINARY = Kind()
