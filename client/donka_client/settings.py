"""The player's name and tastes, kept between runs."""

import getpass
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, get_type_hints

from donka_client.storage import JsonFile
from donka_client.text.phrase import Language
from donka_protocol.cards import Seat
from donka_protocol.limits import MAX_NAME
from donka_protocol.rules import DEFAULT_RULES, Level, Rules
from donka_protocol.text import clean, is_blank

Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]


@dataclass(frozen=True)
class Setup:
    """What a table's form asks for."""

    name: str = ""
    seat: Seat = 0
    bots: Level = "medium"
    hints: bool = False
    latecomers: bool = True
    rules: Rules = DEFAULT_RULES


@dataclass(frozen=True)
class Preferences:
    name: str = ""
    language: Language | None = None
    """None follows the locale."""
    speed: Speed = "normal"
    four_colours: bool = False
    play_forced: bool = False
    bell: bool = True
    solo: Setup = Setup(hints=True)


class Settings:
    def __init__(self, file: JsonFile) -> None:
        self.file = file
        self.on_change: Callable[[], None] = lambda: None
        stored = file.read()
        # Key by key, so that one bad value does not cost the rest.
        found = {
            key: file.checked(shape, stored.get(key), key)
            for key, shape in get_type_hints(Preferences).items()
        }
        found["name"] = tidy_name(found["name"] or "")
        self.now = Preferences(**{key: value for key, value in found.items() if value is not None})

    def change(self, **changes: Any) -> None:
        if (changed := replace(self.now, **changes)) != self.now:
            self.now = changed
            self.file.update(lambda document: document.update(changes))
            self.on_change()


def tidy_name(typed: str) -> str | None:
    """The name as a server will take it, or None if it would be refused."""
    name = clean(typed).strip()
    return None if is_blank(name) or len(name) > MAX_NAME else name


def login_name() -> str:
    try:
        login = getpass.getuser()
    except (OSError, KeyError, ImportError):  # a user that the system has no name for
        login = ""
    return tidy_name(login[:MAX_NAME]) or "Guest"
