"""The key bindings. No letter is a hot key, so `qs` can be typed under any keyboard layout."""

import re
from collections.abc import Callable
from functools import partial

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from donka_client.screen.controls import Controls
from donka_client.screen.line_editor import Line
from donka_client.text import commands
from donka_protocol.text import clean, clean_chat

_PAGE = 10
_PART_OF_AN_EMOJI = re.compile("[\u200d\U000e0020-\U000e007f]")

# Each way through the line, with the keys that move the cursor that way and the keys that erase.
_EDITS: list[tuple[Callable[[Line], int], list[Keys], list[Keys]]] = [
    (Line.character_before, [Keys.Left, Keys.ControlB], [Keys.Backspace]),
    (Line.character_after, [Keys.Right, Keys.ControlF], [Keys.Delete, Keys.ControlD]),
    (Line.word_before, [Keys.ControlLeft], [Keys.ControlW]),
    (Line.word_after, [Keys.ControlRight], [Keys.ControlDelete]),
    (lambda line: 0, [Keys.Home, Keys.ControlA], [Keys.ControlU]),
    (lambda line: len(line.text), [Keys.End, Keys.ControlE], [Keys.ControlK]),
]


def press(controls: Controls, key: KeyPress) -> None:
    if do := _bindings(controls).get(key.key):
        do()
    elif key.key == Keys.BracketedPaste:
        controls.type(clean_chat(" ".join(key.data.split())))
    elif key.key == Keys.Any or not isinstance(key.key, Keys):
        controls.type("".join(c for c in key.data if clean(c) or _PART_OF_AN_EMOJI.match(c)))
    else:
        for place_in, moves, erasures in _EDITS:
            if key.key in moves:
                controls.line.cursor = place_in(controls.line)
            elif key.key in erasures:
                controls.line.erase_to(place_in(controls.line))


def _bindings(controls: Controls) -> dict[str, Callable[[], object]]:
    """The keys that act on the page just now, and so not on the line."""
    bindings: dict[str, Callable[[], object]] = {
        Keys.Enter: controls.enter,
        Keys.Escape: controls.escape,
        Keys.Tab: controls.tab,
        Keys.BackTab: partial(controls.vertical, -1),
        Keys.Up: partial(controls.vertical, -1),
        Keys.Down: partial(controls.vertical, 1),
        Keys.PageUp: partial(controls.scroll, -_PAGE),
        Keys.PageDown: partial(controls.scroll, _PAGE),
        Keys.ControlC: partial(controls.perform, commands.QUIT),
        Keys.F1: partial(controls.perform, commands.HELP),
        Keys.F2: partial(controls.perform, commands.HINT),
        Keys.F3: partial(controls.perform, commands.SCORES),
        Keys.F4: partial(controls.perform, commands.GONE),
        Keys.F5: partial(controls.perform, commands.INVITE),
    }
    if not (controls.line.text or controls.line.is_chat):
        bindings[Keys.Left] = partial(controls.sideways, -1)
        bindings[Keys.Right] = partial(controls.sideways, 1)
        bindings[Keys.ControlD] = bindings[Keys.ControlC]
        if not controls.is_asking:
            bindings |= {" ": controls.space, "?": bindings[Keys.F1]}
    return bindings
