"""How quick and how light the client is: `python -m tests.benchmarks.client`.

It drives the installed command on a pseudo-terminal, and reads memory and CPU time from /proc,
so it runs on Linux. It exits with 1 if a figure misses its limit.
"""

import os
import select
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.client.home import OFFLINE_CLIENT
from tests.client.terminal import Terminal

STARTS = 31
KEY_PRESSES = 200
IDLE_SECONDS = 20
RIGHT = "\x1b[C"
FRAME_END = b"\x1b[?25h"
"""The cursor is shown again as the last step of every redraw."""


def time_until(terminal, marker):
    """When `marker` arrived. Nothing is emulated meanwhile, so only the client is timed."""
    received = b""
    while marker not in received:
        assert select.select([terminal.process.child_fd], [], [], 30)[0], received
        received += os.read(terminal.process.child_fd, 65536)
    return time.perf_counter()


def first_screen(home):
    """Median seconds to import the two libraries, and to draw the start screen, taken in turns."""
    imports, starts = [], []
    for _ in range(STARTS):
        program = [sys.executable, "-c", "import trio, prompt_toolkit; print('imported')"]
        for times, command, marker in (
            (imports, program, b"imported"),
            (starts, OFFLINE_CLIENT, b"Play alone"),
        ):
            began = time.perf_counter()
            with Terminal(home, program=command) as terminal:
                times.append(time_until(terminal, marker) - began)
    return statistics.median(imports), statistics.median(starts)


def key_to_redraw(terminal):
    while select.select([terminal.process.child_fd], [], [], 0.5)[0]:
        terminal.read()
    times = []
    for _ in range(KEY_PRESSES):
        began = time.perf_counter()
        terminal.process.send(RIGHT)
        times.append(time_until(terminal, FRAME_END) - began)
        time.sleep(0.01)
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def cpu_seconds(pid):
    return sum(
        int(task.read_text().split()[0]) / 1e9
        for task in Path(f"/proc/{pid}").glob("task/*/schedstat")
    )


def idle_percent(terminal):
    before = cpu_seconds(terminal.process.pid)
    time.sleep(IDLE_SECONDS)
    return 100 * (cpu_seconds(terminal.process.pid) - before) / IDLE_SECONDS


def measure(home):
    """Yields a name, a figure, its unit and its limit."""
    imports, start = first_screen(home)
    yield "importing trio and prompt_toolkit", imports * 1000, "ms", None
    yield "first screen", start * 1000, "ms", None
    yield "first screen, against the imports", start / imports, "times", 1.3
    for size in ((80, 24), (140, 45)):
        with Terminal(home, "--solo", size=size, COLORTERM="truecolor") as terminal:
            terminal.sees("Choose three cards")
            median, slow = key_to_redraw(terminal)
            yield f"key to redraw at {size[0]}×{size[1]}, median", median * 1000, "ms", 9
            yield f"key to redraw at {size[0]}×{size[1]}, 95%", slow * 1000, "ms", None
            if size == (140, 45):
                yield "CPU while waiting at a table", idle_percent(terminal), "%", 1
                terminal.type("speed instant\raway")
                terminal.sees("Score after deal 1")
                yield "peak memory after a deal", peak_megabytes(terminal.process.pid), "MB", 70
            terminal.type("quit")
            terminal.exit_status()


def main():
    missed = False
    with tempfile.TemporaryDirectory() as home:
        for name, figure, unit, limit in measure(Path(home)):
            over = limit is not None and figure > limit
            verdict = "" if limit is None else f"{'MISSED' if over else 'ok'} (limit {limit})"
            print(f"{name:<40}{figure:8.2f} {unit:<6}{verdict}", flush=True)
            missed |= over
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
