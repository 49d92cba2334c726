"""A line chart in box-drawing characters, and a bar chart in blocks."""

import math
from collections.abc import Sequence

from donka_client.screen.canvas import Canvas, clip, width_of
from donka_client.screen.theme import Look
from donka_client.ui.page import Bars, Chart

_LONGEST_LABEL = 8


def draw_chart(chart: Chart, width: int, height: int) -> Canvas:
    canvas, rows = Canvas(width, height, "panel"), height - 1
    canvas.put(0, 0, clip(chart.title, width), "faint")
    everything = [value for _, values in chart.series for value in values] or [0]
    low, high = math.floor(min(0, *everything)), math.ceil(max(1, *everything))

    def row_of(value: float) -> float:
        return 1 + (rows - 1) * ((high - value) / (high - low))

    axis = max(len(str(low)), len(str(high))) + 1
    for y in range(1, height):
        canvas.put(axis, y, "│", "faint")
    for value in (low, (low + high) // 2, high):
        canvas.put_right(axis + 1, round(row_of(value)), f"{value} ┤", "faint")

    label_room = min(max(width_of(name) for name, _ in chart.series), _LONGEST_LABEL)
    plot = max(width - axis - 2 - label_room, 2)
    courses = {n: [*map(row_of, values)] for n, (_, values) in enumerate(chart.series) if values}
    lines = []
    for index, end in _apart({n: course[-1] for n, course in courses.items()}, rows).items():
        # The last step is level, so that no other line can come between this one and its name.
        line = [*map(round, _resampled([*courses[index][:-1], end], plot)), end]
        lines.append((line, f"line{index}"))
        canvas.put(axis + plot + 2, end, clip(chart.series[index][0], label_room), f"line{index}")
    for x in range(plot):
        # Lines that run together take turns to lie on top, so that none vanishes.
        for line, ink in lines if x // 2 % 2 else reversed(lines):
            _draw_step(canvas, axis + 1 + x, line[x], line[x + 1], ink)
    return canvas


def _apart(wanted: dict[int, float], last_row: int) -> dict[int, int]:
    """Gives each name a row of its own, in the same order and near the row that it wants."""
    rows, above = {}, 0
    for place, index in enumerate(sorted(wanted, key=wanted.__getitem__), 1):
        lowest = last_row - (len(wanted) - place)
        rows[index] = above = min(max(round(wanted[index]), above + 1), lowest)
    return rows


def _resampled(values: Sequence[float], count: int) -> list[float]:
    """Returns `count` points along the straight lines between `values`."""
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


def draw_bars(chart: Bars, width: int, height: int, look: Look) -> Canvas:
    """Under the title there is a row for the tallest bar's value, and at the foot one of labels."""
    pitch = min(max(width // max(len(chart.bars), 1), 1), 5)
    thickness, foot = max(pitch - 1, 1), height - 2
    tallest = max([chart.scale, *(bar.value for bar in chart.bars)])
    canvas = Canvas(
        min(max(pitch * len(chart.bars), width_of(chart.title)), width), height, "panel"
    )
    canvas.put(0, 0, clip(chart.title, width), "faint")
    labels_end = -1
    for index, bar in enumerate(chart.bars):
        x, ink = index * pitch, "bad" if bar.marked else "faint"
        whole, half = divmod(round(2 * (foot - 1) * (max(bar.value, 0) / tallest)), 2)
        signs = ("█" if bar.marked or look.coloured else "░") * whole + "▄" * half or "_"
        for up, sign in enumerate(signs):
            canvas.put(x, foot - up, sign * thickness, ink)
        if bar.marked:
            value = look.decimal(bar.value)
            value = value if len(value) <= thickness else f"{bar.value:.0f}"
            canvas.put(x + max(thickness - len(value), 0) // 2, foot - len(signs), value, ink)
        if x > labels_end:
            left = x + max(thickness - width_of(bar.label), 0) // 2
            labels_end = canvas.put(left, foot + 1, bar.label, ink)
    return canvas
