"""Charts in blocks: a sparkline for each series of values, and bars."""

from donka_client.screen.canvas import Canvas, clip, width_of
from donka_client.screen.theme import Look
from donka_client.ui.page import Bars, Chart

_LONGEST_NAME, _VALUE_WIDTH = 8, 5
_HEIGHTS = "▁▂▃▄▅▆▇"
_WIDEST_STEP = 3


def draw_chart(chart: Chart, width: int, look: Look) -> Canvas:
    """Each series has a row: its name, its values on the scale of them all, and its last value."""
    series = [(name, values) for name, values in chart.series if values]
    everything = [value for _, values in series for value in values]
    low, high = min([0, *everything]), max([1, *everything])
    name_width = min(max(width_of(name) for name, _ in chart.series), _LONGEST_NAME)
    steps = max((len(values) for _, values in series), default=1)
    left = name_width + bool(name_width)
    room = width - left - _VALUE_WIDTH
    # The steps are equally wide. If there are too many, a column shows the last of its own.
    plot = steps * min(room // steps, _WIDEST_STEP) if steps <= room else room
    right = left + plot + _VALUE_WIDTH
    canvas = Canvas(min(max(right, width_of(chart.title)), width), 1 + len(series))
    canvas.put(0, 0, clip(chart.title, width), "faint")
    for index, (name, values) in enumerate(series):
        y, ink = index + 1, f"line{index}"
        canvas.put(0, y, clip(name, name_width), ink)
        for x in range(plot):
            share = (values[((x + 1) * len(values) - 1) // plot] - low) / (high - low)
            canvas.put(left + x, y, _HEIGHTS[round(share * (len(_HEIGHTS) - 1))], ink)
        canvas.put_right(right, y, look.t.format_field(values[-1], ""), ink)
    return canvas


def draw_bars(chart: Bars, width: int, height: int, look: Look) -> Canvas:
    """Under the title there is a row for the tallest bar's value, and at the foot one of labels."""
    pitch = min(max(width // max(len(chart.bars), 1), 1), 5)
    thickness, foot = max(pitch - 1, 1), height - 2
    tallest = max([chart.scale, *(bar.value for bar in chart.bars)])
    canvas = Canvas(min(max(pitch * len(chart.bars), width_of(chart.title)), width), height)
    canvas.put(0, 0, clip(chart.title, width), "faint")
    labels_end = -1
    for index, bar in enumerate(chart.bars):
        x, ink = index * pitch, "bad" if bar.marked else "faint"
        whole, half = divmod(round(2 * (foot - 1) * (max(bar.value, 0) / tallest)), 2)
        signs = ("█" if bar.marked or look.coloured else "░") * whole + "▄" * half or "_"
        for up, sign in enumerate(signs):
            canvas.put(x, foot - up, sign * thickness, ink)
        if bar.marked:
            value = look.t.decimal(bar.value)
            value = value if len(value) <= thickness else f"{bar.value:.0f}"
            canvas.put(x + max(thickness - len(value), 0) // 2, foot - len(signs), value, ink)
        if x > labels_end:
            left = x + max(thickness - width_of(bar.label), 0) // 2
            labels_end = canvas.put(left, foot + 1, bar.label, ink)
    return canvas
