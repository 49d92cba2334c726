"""A line chart in box-drawing characters."""

import math
from collections.abc import Sequence
from itertools import pairwise

from donka_client.screen.canvas import Canvas, clip, width_of
from donka_client.ui.page import Chart

_LONGEST_LABEL = 8


def draw_chart(chart: Chart, width: int, height: int) -> Canvas:
    canvas, rows = Canvas(width, height, "panel"), height - 1
    canvas.put(0, 0, clip(chart.title, width), "faint")
    everything = [value for _, values in chart.series for value in values] or [0]
    low, high = math.floor(min(0, *everything)), math.ceil(max(1, *everything))

    def row_of(value: float) -> int:
        return 1 + round((rows - 1) * ((high - value) / (high - low)))

    axis = max(len(str(low)), len(str(high))) + 1
    for y in range(1, height):
        canvas.put(axis, y, "│", "faint")
    for value in (low, (low + high) // 2, high):
        canvas.put_right(axis + 1, row_of(value), f"{value} ┤", "faint")

    label_room = min(max(width_of(name) for name, _ in chart.series), _LONGEST_LABEL)
    plot = max(width - axis - 2 - label_room, 2)
    free_rows = set(range(1, height))
    # Backwards, so that the first series, the viewer's, lies on top.
    for index, (name, values) in reversed(list(enumerate(chart.series))):
        line = [row_of(value) for value in _resampled(values, plot + 1)]
        for x, (start, end) in enumerate(pairwise(line), axis + 1):
            _draw_step(canvas, x, start, end, f"line{index}")
        if line and free_rows:
            y = min(free_rows, key=lambda row: abs(row - line[-1]))
            free_rows.remove(y)
            canvas.put(axis + plot + 2, y, clip(name, label_room), f"line{index}")
    return canvas


def _resampled(values: Sequence[float], count: int) -> list[float]:
    """`count` points along the straight lines between `values`."""
    if len(values) < 2:
        return list(values) * count
    points = []
    for step in range(count):
        place = step * (len(values) - 1) / (count - 1)
        before = min(int(place), len(values) - 2)
        share = place - before
        points.append(values[before] * (1 - share) + values[before + 1] * share)
    return points


def _draw_step(canvas: Canvas, x: int, start: int, end: int, ink: str) -> None:
    if start == end:
        canvas.put(x, start, "─", ink)
        return
    for y in range(min(start, end) + 1, max(start, end)):
        canvas.put(x, y, "│", ink)
    canvas.put(x, start, "╯" if end < start else "╮", ink)
    canvas.put(x, end, "╭" if end < start else "╰", ink)
