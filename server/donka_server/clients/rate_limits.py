"""How often one connection may ask for what. Each kind has an allowance of its own."""

import trio

from donka_protocol import requests
from donka_protocol.allowance import Allowance
from donka_protocol.errors import Code, Refusal

_LIMITS = {  # a second, and in a burst
    "pings": (50, 200),
    "chat messages": (2, 20),
    "look-ups of past games": (5, 50),
    "requests": (50, 200),
}

LOOK_UPS = (
    requests.Review,
    requests.Retry,
    requests.Puzzle,
    requests.Solve,
    requests.History,
    requests.Record,
    requests.Leaderboard,
    requests.Export,
    requests.Standings,
)


class RateLimits:
    def __init__(self) -> None:
        self._allowances: dict[str, Allowance] = {}

    def charge(self, request: requests.Request) -> None:
        kind = _kind_of(request)
        if kind not in self._allowances:
            self._allowances[kind] = Allowance(*_LIMITS[kind], trio.current_time)
        if not self._allowances[kind].take():
            raise Refusal(Code.TOO_FAST, f"The limit is {_LIMITS[kind][0]} {kind} a second.")


def _kind_of(request: requests.Request) -> str:
    if isinstance(request, requests.Ping):
        return "pings"
    if isinstance(request, requests.Chat):
        return "chat messages"
    return "look-ups of past games" if isinstance(request, LOOK_UPS) else "requests"
