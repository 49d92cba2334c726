"""Where the hard bot's weights are, and whether they are whole. Needs no NumPy."""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

PATH = Path(__file__).with_name("weights.npz")
# Small networks that imitate weaker players, for training.
MEDIUM, GAMBLER = PATH.with_name("medium.npz"), PATH.with_name("gambler.npz")
# One small network that imitates all three of those, for the search.
STYLES = PATH.with_name("styles.npz")

LAYERS = ("trunk1", "trunk2", "summary", "facts", "scorer", "logit", "holders")


class WeightsError(Exception):
    """The weights are missing or damaged. The message is one line that says how."""


def check(*paths: Path, layers: Sequence[str] = LAYERS) -> None:
    """Raises `WeightsError` unless each file, by default hard's own two, holds every layer."""
    for path in paths or (PATH, STYLES):
        _check_file(path, layers)


def _check_file(path: Path, layers: Sequence[str]) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            corrupt = archive.testzip()
            stored = set(archive.namelist())
    except FileNotFoundError:
        raise WeightsError(f"{path} is missing") from None
    except OSError as error:
        raise WeightsError(f"{path} cannot be read: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        # Which of these zipfile raises depends on the field that the damage has hit.
        raise WeightsError(f"{path} is damaged: it is not a whole .npz archive") from None
    if corrupt:
        raise WeightsError(f"{path} is damaged: {corrupt!r} fails its checksum")
    for layer in layers:
        if not {f"{layer}.weight.npy", f"{layer}.bias.npy"} <= stored:
            raise WeightsError(f"{path} is damaged: it has no layer {layer!r}")
