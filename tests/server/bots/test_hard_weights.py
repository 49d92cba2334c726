import subprocess
import sys

import numpy as np
import pytest

from donka_server.bots.hard import weights


def test_the_shipped_weights_are_whole_and_small():
    weights.check()
    assert weights.PATH.stat().st_size < 5_000_000


def flip_a_byte(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize("damage", [flip_a_byte, lambda data: data[:-100], lambda data: b""])
def test_damage_is_named_in_one_line(damage, tmp_path):
    path = tmp_path / "weights.npz"
    path.write_bytes(damage(weights.PATH.read_bytes()))
    with pytest.raises(weights.WeightsError, match=r"\A.*weights.npz is damaged: .*\Z"):
        weights.check(path)


@pytest.mark.parametrize("name", ["PATH", "STYLES"])
def test_every_file_that_hard_needs_is_checked(name, tmp_path, monkeypatch):
    monkeypatch.setattr(weights, name, tmp_path / "lost.npz")
    with pytest.raises(weights.WeightsError, match=r"lost\.npz is missing"):
        weights.check()


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(weights.WeightsError, match="is missing"):
        weights.check(tmp_path / "weights.npz")
    with pytest.raises(weights.WeightsError, match="cannot be read"):
        weights.check(tmp_path)


def test_an_archive_of_something_else_is_refused(tmp_path):
    np.savez(tmp_path / "other.npz", numbers=np.arange(3))
    with pytest.raises(weights.WeightsError, match="has no layer"):
        weights.check(tmp_path / "other.npz")


def test_checking_does_not_load_numpy_into_the_server():
    program = (
        "import sys, donka_server.coach; from donka_server.bots.hard import weights;"
        "weights.check(); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
