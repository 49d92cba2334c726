"""Keeps a Hebrew or Arabic name in its place in a line that runs from left to right.

Left alone, such a name draws the numbers and names next to it into its own direction.
"""

import re

LEFT_TO_RIGHT_MARK = "\u200e"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_LETTER = re.compile(f"[{_LETTERS}]")
# A stretch runs over spaces, signs and digits, and stops at any other letter or at an isolate.
_STRETCH = re.compile(f"[{_LETTERS}](?:(?:[^\\w{_ISOLATE}{_END_ISOLATE}]|\\d)*?[{_LETTERS}])*")


def isolated(text: str) -> str:
    """Puts Unicode's isolates round a value that has right-to-left letters. Browsers obey them."""
    if text.isascii() or _ISOLATE in text or not _LETTER.search(text):
        return text
    return _ISOLATE + text + _END_ISOLATE


def without_isolates(text: str) -> str:
    return text.replace(_ISOLATE, "").replace(_END_ISOLATE, "")


def with_marks(text: str) -> str:
    """Ends each right-to-left stretch with a mark. A terminal's cell can hold it, unlike an
    isolate, which has no letter to belong to."""
    return without_isolates(_STRETCH.sub(lambda found: found[0] + LEFT_TO_RIGHT_MARK, text))
