"""The key bindings. No letter is a hot key, so `qs` can be typed under any keyboard layout."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from donka_client.screen.controls import SHORTCUTS, Controls
from donka_client.text import commands
from donka_protocol.text import clean

_PAGE = 10


def key_bindings(controls: Controls, line: Buffer, is_asking: Callable[[], bool]) -> KeyBindings:
    bindings = KeyBindings()
    not_typing = Condition(lambda: not line.text and not controls.is_chatting)

    def bind(key: str, do: Callable[[], object], when: FilterOrBool = True) -> None:
        def handle(event: KeyPressEvent) -> None:
            do()

        bindings.add(key, filter=when, eager=True)(handle)

    bind("enter", controls.enter)
    bind("escape", controls.escape)
    bind("tab", controls.tab)
    bind("s-tab", partial(controls.vertical, -1))
    bind("up", partial(controls.vertical, -1))
    bind("down", partial(controls.vertical, 1))
    bind("pageup", partial(controls.scroll, -_PAGE))
    bind("pagedown", partial(controls.scroll, _PAGE))
    bind("left", partial(controls.sideways, -1), not_typing)
    bind("right", partial(controls.sideways, 1), not_typing)
    not_answering = not_typing & ~Condition(is_asking)
    bind(" ", controls.space, not_answering)
    bind("?", partial(controls.perform, commands.HELP), not_answering)
    bind("c-c", partial(controls.perform, commands.QUIT))
    bind("c-d", partial(controls.perform, commands.QUIT), not_typing)
    for key, command in SHORTCUTS.items():
        bind(key, partial(controls.perform, command))

    @bindings.add("c-z")
    def suspend(event: KeyPressEvent) -> None:
        event.app.suspend_to_background()

    @bindings.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        line.insert_text(clean(" ".join(event.data.split())))

    for search in ("c-r", "c-s"):  # there is no history to search
        bind(search, lambda: None)
    return bindings
