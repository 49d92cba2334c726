"""The player's name and tastes, kept between runs."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, get_type_hints

from donka_client.profile.json_file import Storage
from donka_client.text.phrase import Language
from donka_protocol.cards import Seat
from donka_protocol.options import TableOptions, TournamentOptions
from donka_protocol.text import tidy_name

Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]


@dataclass(frozen=True)
class Setup(TableOptions):
    """What a table's form asks for."""

    name: str = ""
    seat: Seat = 0


@dataclass(frozen=True)
class Muted:
    player: str
    name: str
    """What they were last called, for the list of those who can be heard again."""


@dataclass(frozen=True)
class Preferences:
    name: str = ""
    language: Language | None = None
    """None follows the locale."""
    speed: Speed = "normal"
    four_colours: bool = False
    play_forced: bool = False
    bell: bool = True
    solo: Setup | None = None
    """This and the next two are the last choices in each form."""
    table: Setup | None = None
    tournament: TournamentOptions | None = None
    muted_players: tuple[Muted, ...] = ()
    muted: tuple[str, ...] = ()
    """The names of muted people whose ids are not known yet."""
    hosted_game: int = 0
    """Nonzero while the player has hosted an unfinished game. Version 2.0.0 kept its day here."""


class Settings:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        stored = storage.read()
        # Each key is read by itself, so that one bad value does not cost the rest.
        found = {
            key: storage.checked(shape, stored.get(key), key)
            for key, shape in get_type_hints(Preferences).items()
        }
        found["name"] = tidy_name(found["name"] or "")
        self.now = Preferences(**{key: value for key, value in found.items() if value is not None})

    def change(self, **changes: Any) -> None:
        if (changed := replace(self.now, **changes)) != self.now:
            self.now = changed
            self._storage.update(lambda document: document.update(changes))
