"""The one way in which places are given."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any


def places(results: Iterable[Any]) -> list[int]:
    """The place of each result, where lower is better. Equals share one: 1, 2, 2, 4."""
    given = list(results)
    order = sorted(given)
    return [bisect_left(order, each) + 1 for each in given]
