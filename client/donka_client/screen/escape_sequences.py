"""Turns what a terminal sends into the keys and clicks that Donka uses.

prompt_toolkit knows escape sequences by a table, and takes any other for Esc and text. Here they
are first cut out by their grammar (ECMA-48), so that an unknown one is dropped whole.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

Act: TypeAlias = Literal["press", "release", "wheel up", "wheel down"]
"""Only the left button and the wheel are of use."""


class Mouse(NamedTuple):
    act: Act
    x: int
    y: int


Event: TypeAlias = KeyPress | Mouse

ESC = "\x1b"

_WHOLE = re.compile(
    r"""
    \x1b\x1b?(?:
        \[M[^\x1b]{3}                           # the oldest kind of mouse report
      | \[\[[A-Z] | \[[0-9]+\$                  # the Linux console's and rxvt's own keys
      | \[(?![M\[])[0-?]*[ -/]*[@-~]            # a control sequence
      | O[0-9;]*[ -/<-~]                        # a function or keypad key
      | [\]PX^_][^\x00-\x1f]*(?:\x07|\x1b\\)    # a string, such as an answer about colours
    )
    """,
    re.VERBOSE,
)
_BEGUN = re.compile(
    r"\x1b\x1b?(?:\[M[^\x1b]{0,2}|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[\]PX^_][^\x00-\x1f]*(?:\x1b\Z)?)"
)
_KEY = re.compile(r"\x1b[^\x00-\x07\x1b]|\r\n|[\ud800-\udbff][\udc00-\udfff]|.", re.DOTALL)
"""Windows sends an emoji as its two UTF-16 halves."""
_PASTED = re.compile(r"[^\x00-\x1f\x7f\ud800-\udfff]{32,}")
"""So long a run of text was pasted. It is taken in one piece, so none of it acts as a key."""
_WAITS = re.compile(r"(?:\x1b\x1b?|[\ud800-\udbff])\Z")
_MOUSE = re.compile(r"\x1b\[(?:M(.)(.)(.)|(<?)([0-9]{1,4});([0-9]{1,4});([0-9]{1,4})([Mm]))")
_ACTS: dict[str, Act] = {"0M": "press", "0m": "release", "64M": "wheel up", "65M": "wheel down"}
_MOST_KEPT = 64

_ALT_KEYS: dict[str | Keys, Keys] = {
    Keys.Backspace: Keys.ControlW,
    Keys.Delete: Keys.ControlDelete,
    Keys.Left: Keys.ControlLeft,
    Keys.Right: Keys.ControlRight,
    "b": Keys.ControlLeft,
    "d": Keys.ControlDelete,
    "f": Keys.ControlRight,
}
_KNOWN: dict[str, str | Keys | tuple[Keys, ...]] = {
    **ANSI_SEQUENCES,
    **{
        f"{ESC}O{code}": key
        for code, key in zip("jklmnopqrstuvwxyX ", "*+,-./0123456789= ", strict=True)
    },
    f"{ESC}OM": Keys.Enter,
    "\n": Keys.Enter,
    "\r\n": Keys.Enter,
}


def split(text: str) -> tuple[list[str], str]:
    """Each key or report in `text`, and the beginning of one that is still to be finished."""
    pieces, start = [], 0
    while start < len(text) and not _WAITS.match(text, start):
        if found := _WHOLE.match(text, start):
            pieces.append(found[0])
        elif found := _BEGUN.match(text, start):
            if found.end() == len(text):
                break
        elif found := _PASTED.match(text, start) or _KEY.match(text, start):
            pieces.append(found[0])
        assert found
        start = found.end()
    rest = text[start:]
    return pieces, rest if len(rest) <= _MOST_KEPT else rest[: _MOST_KEPT - 1] + rest[-1]


def events_in(piece: str) -> Iterator[Event]:
    """What one of `split`'s pieces stands for, which for most sequences is nothing."""
    if mouse := _MOUSE.fullmatch(piece):
        yield from _mouse_report(mouse)
    elif piece.startswith(ESC) and _MOUSE.fullmatch(piece, 1):  # Esc, with a hand on the mouse
        yield KeyPress(Keys.Escape)
        yield from events_in(piece[1:])
    elif _PASTED.match(piece):
        yield KeyPress(Keys.Any, piece)
    elif key := _key(piece):
        yield KeyPress(key)


def _key(piece: str) -> str | Keys | None:
    match _KNOWN.get(piece):
        case (Keys.Escape, key):
            return _ALT_KEYS.get(key)
        case str(key):
            return key
    if piece.startswith(ESC):
        return _ALT_KEYS.get(_key(piece[1:]) or "")
    return piece.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _mouse_report(found: re.Match[str]) -> Iterator[Mouse]:
    """Reads any of the three forms of mouse report. The older two add 32 to each number, and have
    one code for the release of any button."""
    if found[1]:
        # A byte over 127 is no character, and comes as a surrogate.
        (code, x, y), motion = (ord(each) % 0x100 - 32 for each in found.group(1, 2, 3)), "M"
    else:
        (code, x, y), motion = map(int, found.group(5, 6, 7)), found[8]
        code -= 0 if found[4] else 32
    if code == 3 and not found[4]:
        code, motion = 0, "m"
    if (act := _ACTS.get(f"{code}{motion}")) and x > 0 and y > 0:
        yield Mouse(act, x - 1, y - 1)
