"""The colours. A "ground" is a background with its text colour, and an "ink" changes the text.

Every cell has both, so light and dark terminals look alike.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from donka_client.text.words import Words


class Look(NamedTuple):
    """All that a drawing needs to know of the player and the terminal."""

    t: Words
    coloured: bool
    has_blocks: bool
    """Whether the terminal can show half blocks."""
    four_colours: bool = False


class _Paint(NamedTuple):
    rich: str
    basic: str
    """The paint for a console with sixteen colours."""
    mono: str = ""


_PAINTS = {
    # Grounds
    "felt": _Paint("bg:#0f5a2a #f2f2e6", "bg:ansigreen ansiblack"),
    "slot": _Paint("bg:#0b4721 #87af87", "bg:ansigreen ansiblack"),
    "panel": _Paint("bg:#1c1c1c #e4e4e4", "bg:ansiblack ansigray"),
    "bar": _Paint("bg:#303030 #e4e4e4", "bg:ansiblue ansiwhite", "reverse"),
    "foot": _Paint("bg:#121212 #e4e4e4", "bg:ansiblack ansigray"),
    "button": _Paint("bg:#444444 #eeeeee", "bg:ansiblue ansiwhite"),
    "chosen": _Paint("bg:#ffd75f #121212 bold", "bg:ansigray ansiblack", "reverse bold"),
    "alarm": _Paint("bg:#870000 #ffffff bold", "bg:ansired ansiwhite bold", "reverse bold"),
    "night": _Paint("bg:#00005f #d7d7ff", "bg:ansiblue ansiwhite"),
    "moon": _Paint("#ffffaf bold", "ansibrightyellow"),
    "qr-light": _Paint("bg:#ffffff #000000", "bg:ansiwhite ansiblack", "reverse"),
    "qr-dark": _Paint("bg:#000000 #ffffff", "bg:ansiblack ansiwhite"),
    # Tones
    "faint": _Paint("#a8a8a8", ""),
    "felt faint": _Paint("#afd7af", ""),
    "strong": _Paint("#ffd75f bold", "ansibrightyellow bold", "bold"),
    "good": _Paint("#87d787", "ansibrightcyan", "bold"),
    "bad": _Paint("#ff8787 bold", "ansibrightred bold", "bold"),
    "felt bad": _Paint("#ffd7af bold", "ansiwhite bold", "bold"),
    "bold": _Paint("bold", "bold", "bold"),
    # The faces of cards differ in lightness, so the colour-blind can tell them apart.
    "card": _Paint("bg:#ffffff #121212", "bg:ansigray ansiblack"),
    "card-dim": _Paint("bg:#8a9a8a #303030", "bg:ansiblack ansigray", "dim"),
    "card-best": _Paint("bg:#ffe787 #121212", "bg:ansiyellow ansiblack", "bold"),
    "card-hint": _Paint("bg:#afeeff #121212", "bg:ansicyan ansiblack", "bold"),
    "card-played": _Paint("bg:#ffd7af #121212", "bg:ansiyellow ansiblack", "bold"),
    "chip": _Paint("", "", "reverse"),
    "black": _Paint("#000000 bold", "ansiblack nobold"),
    "red": _Paint("#d70000 bold", "ansired nobold"),
    "blue": _Paint("#0037d7 bold", "ansiblue nobold"),
    "green": _Paint("#007000 bold", "ansimagenta nobold"),
    "card-dim black": _Paint("#262626 nobold", "ansigray"),
    "card-dim red": _Paint("#780000 nobold", "ansibrightred"),
    "card-dim blue": _Paint("#00208a nobold", "ansibrightblue"),
    "card-dim green": _Paint("#004500 nobold", "ansimagenta"),
    # A card named in a sentence on a dark ground.
    "named black": _Paint("#ffffff", "ansiwhite"),
    "named red": _Paint("#ff6b6b", "ansibrightred"),
    "named blue": _Paint("#5fafff", "ansibrightcyan"),
    "named green": _Paint("#5fd75f", "ansibrightmagenta"),
    # The lines of a chart, in colours that stay apart for the colour-blind.
    "line0": _Paint("#ffd75f bold", "ansibrightyellow", "bold"),
    "line1": _Paint("#5fafff", "ansibrightcyan"),
    "line2": _Paint("#ff87af", "ansibrightmagenta"),
    "line3": _Paint("#d0d0d0", "ansigray"),
}
_TWO_COLOURS = {"C": "black", "D": "red", "H": "red", "S": "black"}
_FOUR_COLOURS = {"C": "green", "D": "blue", "H": "red", "S": "black"}


def suit_ink(suit: str, look: Look) -> str:
    return (_FOUR_COLOURS if look.four_colours else _TWO_COLOURS)[suit]


def colour_depth(default: ColorDepth, variables: Mapping[str, str]) -> ColorDepth:
    if variables.get("NO_COLOR") or re.match(r"vt\d", variables.get("TERM", "")):
        return ColorDepth.MONOCHROME
    if variables.get("COLORTERM") in ("truecolor", "24bit"):
        return ColorDepth.TRUE_COLOR
    return default


def style_for(depth: ColorDepth) -> Style:
    kind = {ColorDepth.MONOCHROME: "mono", ColorDepth.ANSI_COLORS_ONLY: "basic"}.get(depth, "rich")
    return Style([(name, getattr(paint, kind)) for name, paint in _PAINTS.items()])
