"""What the script sends, as JSON. It is private to `donka-web`, which serves the script too."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from donka_client.text.phrase import Language
from donka_protocol import schema
from donka_protocol.schema import Between, Tagged


@dataclass(frozen=True)
class Hello(Tagged, tag="hello"):
    version: str
    """Of the files that the browser is running."""
    language: Language
    settings: object = None
    keyring: object = None
    table: str | None = None
    resuming: bool = False
    """Whether this tab was here a moment ago."""


@dataclass(frozen=True)
class Tap(Tagged, tag="tap"):
    handle: int
    by: Annotated[int, Between(-99, 99)] = 0
    """How far to step a field, a cursor or a review."""
    text: str = ""
    """The answer to a question, or the choice for a field."""


@dataclass(frozen=True)
class Line(Tagged, tag="line"):
    text: str


@dataclass(frozen=True)
class Say(Tagged, tag="say"):
    text: str


Input: TypeAlias = Tap | Line | Say


def read(shape: Any, data: str | bytes) -> Any:
    """Raises `ValueError`."""
    try:
        value = json.loads(data)
        json.dumps(value, ensure_ascii=False).encode()  # half a surrogate pair is no text
    except RecursionError:
        raise ValueError("nested too deeply") from None
    return schema.reader(shape)(value)
