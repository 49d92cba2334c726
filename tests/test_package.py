"""What a user installs."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_module_the_weights_and_the_commands(tmp_path):
    pytest.importorskip("hatchling")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (built,) = tmp_path.glob("*.whl")
    sources = {
        path.relative_to(ROOT / top).as_posix()
        for top in ("protocol", "server", "client")
        for path in (ROOT / top).rglob("*.py")
    }
    with zipfile.ZipFile(built) as wheel:
        assert {name for name in wheel.namelist() if name.endswith(".py")} == sources
        networks = [p.relative_to(ROOT / "server").as_posix() for p in ROOT.glob("server/**/*.npz")]
        assert 0 < sum(wheel.getinfo(name).file_size for name in networks) < 5_000_000
        (commands,) = [name for name in wheel.namelist() if name.endswith("entry_points.txt")]
        assert wheel.read(commands).count(b"donka-") == 3


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("make"), reason="needs Unix's make")
def test_make_says_what_to_do_about_an_old_python(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    # `false` fails the version check, as an old Python does.
    done = subprocess.run(["make", "play", "PYTHON=false"], cwd=tmp_path, capture_output=True)
    assert done.returncode != 0
    assert b"needs Python 3.11 or later: install it" in done.stdout
    assert not (tmp_path / ".venv").exists()


def test_the_windows_script_is_as_cmd_needs_it():
    """With bare line feeds cmd loses its labels, and it reads no UTF-8."""
    script = (ROOT / "donka.cmd").read_bytes()
    assert script.isascii() and script.count(b"\n") == script.count(b"\r\n")


@pytest.mark.skipif(sys.platform != "win32", reason="needs cmd")
@pytest.mark.parametrize(
    ("files", "advice"), [([], b"Unpack the whole ZIP"), (["pyproject.toml"], b"python.org")]
)
def test_the_windows_script_says_what_is_missing(tmp_path, files, advice):
    folder = tmp_path / "Моите игри (2)"
    folder.mkdir()
    for name in ("donka.cmd", *files):
        shutil.copy(ROOT / name, folder)
    done = subprocess.run(
        [os.environ["COMSPEC"], "/c", "donka.cmd"],
        cwd=folder,
        env={**os.environ, "PATH": ""},
        input=b"\n",
        capture_output=True,
    )
    assert done.returncode == 1 and advice in done.stdout
    assert not (folder / ".venv").exists()


def test_the_server_starts_without_loading_numpy():
    check = "import sys, donka_server.process.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
