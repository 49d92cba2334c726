"""Says what has changed, to those who have a page open that shows it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

EVERYTHING = "everything"
"""What any page may show has changed: a name, a ban, or the date."""
PEOPLE = "people"
"""Someone has come or gone, or moved to another place."""
RESULTS = "results"
"""A deal or a game has been added to the record."""
DAYS = "days"
"""Someone has begun or finished a try at a day's deals."""

# A player's id is the topic of their own games, reviews, lessons and devices, and a tournament's
# id is the topic of its standings.


class Changes:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Callable[[], object]]] = {}

    def note(self, *topics: str) -> None:
        for topic in topics:
            for watcher in self._watchers.get(topic, ()):
                watcher()

    @contextmanager
    def watching(self, topics: Iterable[str], watcher: Callable[[], object]) -> Iterator[None]:
        """`watcher` is called in the middle of a change, so it should only wake a task."""
        watched = {EVERYTHING, *topics}
        for topic in watched:
            self._watchers.setdefault(topic, set()).add(watcher)
        try:
            yield
        finally:
            for topic in watched:
                self._watchers[topic].remove(watcher)
                if not self._watchers[topic]:
                    del self._watchers[topic]
