"""A match's results: kept in a file as they come, and summed up with 95% intervals."""

import json
import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from donka_process.command import UsageError

from .arena import Result

Z_95 = 1.96


def gather(
    play: Callable[[int], Result], count: int, log: Path | None, heading: dict[str, object]
) -> Iterator[Result]:
    """Yields `count` results: first those already in `log`, then new ones, which it appends."""
    saved = _open_log(log, heading)[:count] if log else []
    yield from saved
    for number in range(len(saved), count):
        result = play(number)
        if log:
            with log.open("a") as file:
                file.write(json.dumps(asdict(result)) + "\n")
        yield result


def margin(results: Sequence[Result]) -> str:
    return _mean([result.value for result in results])


def margin_without_luck(results: Sequence[Result]) -> str:
    luck = _mean([result.luck for result in results])
    return f"{_mean([result.value - result.luck for result in results])}; the luck was {luck}"


def _mean(values: Sequence[float]) -> str:
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
    return f"{statistics.fmean(values):+.2f} ± {Z_95 * error:.2f} points a deal"


def share_won(results: Sequence[Result]) -> str:
    return with_interval(statistics.fmean(result.value for result in results), len(results), "won")


def with_interval(share: float, trials: int, what: str) -> str:
    """A share with Wilson's interval, which always stays between 0 and 100%."""
    spare = Z_95**2 / trials
    centre = (share + spare / 2) / (1 + spare)
    reach = Z_95 * math.sqrt((share * (1 - share) + spare / 4) / trials) / (1 + spare)
    return f"{share:.1%} {what} ({abs(centre - reach):.1%} to {centre + reach:.1%})"


def side_summary(results: Sequence[Result], side: int) -> str:
    moons = sum(result.moons[side] for result in results)
    seconds = sorted(spent for result in results for spent in result.seconds[side])
    return (
        f"moons {moons}; seconds a free decision: mean {statistics.fmean(seconds):.3f}, "
        f"95% under {seconds[int(0.95 * len(seconds))]:.3f}, longest {seconds[-1]:.3f}"
    )


def _open_log(log: Path, heading: dict[str, object]) -> list[Result]:
    """A log is JSON lines: what the match is, and then a result a line."""
    if not log.exists() or not log.stat().st_size:
        log.write_text(json.dumps(heading) + "\n")
        return []
    # What follows the last line break was cut short by a kill, and is played again.
    *lines, unfinished = log.read_bytes().split(b"\n")
    try:
        found = json.loads(lines[0])
        results = [Result(**json.loads(line)) for line in lines[1:]]
    except (ValueError, TypeError, IndexError):
        raise UsageError(f"{log} is not the log of a match") from None
    if found != heading:
        raise UsageError(f"{log} is the log of another match")
    with log.open("r+b") as file:
        file.truncate(log.stat().st_size - len(unfinished))
    return results
