"""Makes players' text safe to show. The server does it, and a client does not trust it to."""

import re
import unicodedata

from donka_protocol.limits import MAX_NAME

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
# Controls, direction marks and other zero-width formats, line breaks, and lone surrogates.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Zl", "Zp", "Cs"})
# Hangul fillers and the empty Braille cell count as letters or symbols, yet draw nothing.
_INKLESS = "\u115f\u1160\u3164\uffa0\u2800"
_EMOJI = "\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
# What holds one emoji together: the joiner inside 👩‍💻, and the tags that make 🏴 Scotland's flag.
_JOINT = re.compile(
    f"((?<=[{_EMOJI}])\u200d(?=[{_EMOJI}])|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{{2,6}}\U000e007f)"
)
_INVISIBLE_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Cyrillic, Greek and other letters that look like a Latin one, as a capital or as a small letter.
_LOOK_ALIKES = str.maketrans(
    "авеѕіјкмнорстухһԁԛԝүӏ" + "αβεζηικμνορτυχϳ" + "ıɑɡ0" + _INKLESS,
    "abesijkmhopctyxhdqwyi" + "abezhikmnoptyxj" + "iago" + " " * len(_INKLESS),
)


def clean(text: str) -> str:
    """`text` without anything that a terminal would obey rather than show."""
    if text.isprintable():
        return text
    text = _ESCAPE_SEQUENCE.sub("", text)
    return "".join(char for char in text if unicodedata.category(char) not in _UNPRINTABLE)


def clean_chat(text: str) -> str:
    """Like `clean`, but keeps every emoji whole. Names cannot, since two could then look alike."""
    parts = _JOINT.split(text)
    return "".join(part if index % 2 else clean(part) for index, part in enumerate(parts))


def is_blank(text: str) -> bool:
    return all(char in _INKLESS or unicodedata.category(char)[0] in "ZM" for char in text)


def tidy_name(typed: str) -> str | None:
    """A player's name as it is kept, or None if it cannot be one."""
    name = clean(typed).strip()
    return None if is_blank(name) or len(name) > MAX_NAME else name


def numbered(name: str, number: int) -> str:
    """Gives a name such as "Ana 2". A long name is cut to make room for the number."""
    suffix = f" {number}"
    return name[: MAX_NAME - len(suffix)].rstrip() + suffix


def name_key(name: str) -> str:
    """Two names have the same key if they look alike, whatever their case, alphabet or spacing."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(_INVISIBLE_MARKS.sub("", folded).translate(_LOOK_ALIKES).split())
