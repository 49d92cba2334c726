"""A number that has been printed keeps its meaning, however the list changes afterwards."""

from collections import Counter

from donka_client.ui.page import Action, Page


class Numbering:
    """Numbers one page's options. One that comes later gets the next number, wherever it stands."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self._default: int | None = None

    def options(self, page: Page) -> dict[int, Action]:
        """Returns the options by number, in the page's order."""
        numbered, alike = {}, Counter[object]()
        for option in page.options:
            alike[option.identity] += 1
            key = option.identity, alike[option.identity]
            numbered[self._numbers.setdefault(key, len(self._numbers) + 1)] = option
        return numbered

    def default(self, page: Page) -> int | None:
        """Returns the number that Enter takes. It stays the same while that option is on offer."""
        numbers = list(self.options(page))
        if self._default not in numbers:
            self._default = numbers[page.default] if numbers and page.default is not None else None
        return self._default

    def is_gone(self, page: Page, number: int) -> bool:
        return number not in self.options(page) and number in self._numbers.values()
