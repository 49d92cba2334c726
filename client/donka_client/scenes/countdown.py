"""Shows a table's clock running down. The server alone says when it has run out."""

import math
from collections.abc import Iterable

import trio

from donka_client.scenes.describe import SeatNames
from donka_client.text import play
from donka_client.ui.page import Text
from donka_client.ui.stack import Ui
from donka_protocol.cards import Seat
from donka_protocol.views import View

_NEARLY_OUT = 5


class Countdown:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._deadlines: dict[Seat, float] = {}
        self._timer = trio.CancelScope()

    def follow(self, time_left: Iterable[float | None]) -> None:
        """Call this as soon as the times arrive, because they count from that moment."""
        now, running = trio.current_time(), enumerate(time_left)
        self._deadlines = {seat: now + left for seat, left in running if left is not None}
        self._tick()

    def stop(self) -> None:
        self._timer.cancel()

    def reading(self, view: View) -> Text | None:
        """The viewer's own time if the table waits for them, or else the least that anyone has."""
        awaited = [seat for seat in view.waiting_for if seat in self._deadlines]
        if view.clock is None or not awaited:
            return None
        seat = min(awaited, key=lambda seat: (seat != view.seat, self._deadlines[seat]))
        t, left = self._ui.t, self._left(self._deadlines[seat], view.clock)
        text = t(play.TIME_LEFT, name=SeatNames(t, view).name(seat), time=_dial(left))
        if seat != view.seat:
            return Text(text)
        return Text(text, "bad" if left <= _NEARLY_OUT else "strong")

    def shared_reading(self, clock: int | None) -> Text | None:
        """The time left when one clock runs for everybody, as between rounds."""
        if clock is None or not self._deadlines:
            return None
        return Text(_dial(self._left(min(self._deadlines.values()), clock)))

    @staticmethod
    def _left(deadline: float, clock: int) -> int:
        return math.ceil(min(max(deadline - trio.current_time(), 0), clock))

    def _tick(self) -> None:
        """Wakes the display as the next whole second goes."""
        self._timer.cancel()
        now = trio.current_time()
        if waits := [(end - now) % 1 for end in self._deadlines.values() if end > now]:
            self._timer = self._ui.at(now + min(waits) + 0.01, self._tick)


def _dial(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
