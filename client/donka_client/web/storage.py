"""The settings and the keyring of a guest, which their browser stores."""

import time
from collections.abc import Callable

from donka_client.profile.json_file import Document, Storage


class BrowserStorage(Storage):
    """A document that came from the browser, and goes back to it at every change.

    Each change is stamped with its time. A tab may have missed the latest, or another tab may
    have made a later one, and the stamps say which copy to keep.
    """

    def __init__(self, document: object, keep: Callable[[Document], None]) -> None:
        super().__init__()
        self._in_memory = document if isinstance(document, dict) else {}
        self._keep = keep

    def update(self, change: Callable[[Document], None]) -> None:
        super().update(change)
        self._in_memory["changed"] = max(_stamp(self._in_memory) + 1, int(time.time() * 1000))
        self._keep(self._in_memory)

    def compare(self, document: object) -> None:
        """Takes the browser's copy if it is the later, and otherwise sends this one again."""
        if isinstance(document, dict) and _stamp(document) >= _stamp(self._in_memory):
            self._in_memory = document
        else:
            self._keep(self._in_memory)


def _stamp(document: Document) -> int:
    stamp = document.get("changed")
    return stamp if type(stamp) is int else 0
