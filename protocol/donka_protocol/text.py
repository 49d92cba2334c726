"""Makes players' text safe to show. The server does it, and a client does not trust it to."""

import re
import unicodedata

from donka_protocol.limits import MAX_NAME

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
# Controls, direction marks and other zero-width formats, line breaks, and lone surrogates.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Zl", "Zp", "Cs"})
# Hangul fillers and the empty Braille cell count as letters or symbols, yet draw nothing.
_INKLESS = "\u115f\u1160\u3164\uffa0\u2800"


def clean(text: str) -> str:
    """`text` without anything that a terminal would obey rather than show."""
    if text.isprintable():
        return text
    text = _ESCAPE_SEQUENCE.sub("", text)
    return "".join(char for char in text if unicodedata.category(char) not in _UNPRINTABLE)


def is_blank(text: str) -> bool:
    return all(char in _INKLESS or unicodedata.category(char)[0] in "ZM" for char in text)


def tidy_name(typed: str) -> str | None:
    """A player's name as it is kept, or None if it cannot be one."""
    name = clean(typed).strip()
    return None if is_blank(name) or len(name) > MAX_NAME else name


def name_key(name: str) -> str:
    """Equal for two names that count as the same."""
    return unicodedata.normalize("NFKC", name).casefold()
