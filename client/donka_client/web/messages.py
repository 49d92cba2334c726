"""What the script sends, as JSON. It is private to `donka-web`, which serves the script too."""

import json
from typing import Annotated, Any, TypeAlias

from donka_client.text.phrase import Language
from donka_protocol import schema
from donka_protocol.schema import Between, Tagged

Data: TypeAlias = dict[str, Any]
"""A message to the script, or a part of one."""


class Hello(Tagged, tag="hello"):
    language: Language
    zone: str = ""
    """The browser's time zone, such as Europe/Sofia."""
    settings: object = None
    keyring: object = None
    table: str | None = None
    resuming: bool = False
    """Whether this tab was here before, and has only reloaded or lost its connection."""
    ticket: str = ""
    """The secret that names the client which was kept for this tab."""


class Tap(Tagged, tag="tap"):
    handle: int
    by: Annotated[int, Between(-99, 99)] = 0
    """How far to step a field, a cursor or a review."""
    text: str = ""
    """The answer to a question, or the choice for a field."""


class Line(Tagged, tag="line"):
    text: str


class Say(Tagged, tag="say"):
    """The script sends it again on each new socket, until a frame shows that it was taken."""

    text: str
    id: str
    place: str


class Stored(Tagged, tag="stored"):
    """Another tab has changed what the browser stores."""

    settings: object = None
    keyring: object = None


Input: TypeAlias = Tap | Line | Say | Stored


def read(shape: Any, data: bytes) -> Any:
    """Raises `ValueError`."""
    try:
        value = json.loads(data)
        json.dumps(value, ensure_ascii=False).encode()  # this refuses half a surrogate pair
    except RecursionError:
        raise ValueError("nested too deeply") from None
    return schema.reader(shape)(value)
