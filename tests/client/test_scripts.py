"""The installed command with pipes for input and output."""

import subprocess
import sys

import pytest

from donka_server.deals.pbn import write_deal
from tests.client.home import OFFLINE_CLIENT, environment
from tests.support.positions import MOON
from tests.support.servers import ServerProcess, command


def run(home, *flags, script=b"", **variables):
    done = subprocess.run(
        [command("donka-client"), *flags],
        input=script,
        capture_output=True,
        env=environment(home, **variables),
        cwd=home,
        timeout=120,
    )
    assert b"Traceback" not in done.stderr and b"\x1b" not in done.stdout
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize(
    ("locale", "encoding", "script", "told"),
    [
        (
            "C.UTF-8",
            "utf-8",
            "new\npassing no\ntarget 26\n\nscores\nexport",
            [
                "You led the two of clubs.",
                "You shot the moon!",
                "won the game with 0 points",
                ".pbn",
            ],
        ),
        (
            "bg_BG.UTF-8",
            "utf-16",
            "карти\r\nнова\r\nпредаване не\r\nдо 26\r\n\r\n",
            ["спатия: двойка, тройка", "Ти стреля по луната!", "Ти спечели играта с 0 точки!"],
        ),
    ],
)
def test_a_script_plays_a_whole_game_and_its_end_quits(tmp_path, locale, encoding, script, told):
    (tmp_path / "deals").write_text(write_deal(MOON))
    flags = ("--solo", "--deals", "deals")
    status, output, _ = run(tmp_path, *flags, script=script.encode(encoding), LANG=locale)
    assert status == 0
    assert [line for line in told if line not in output] == [], output


def test_a_script_goes_on_with_its_game_unasked(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        run(tmp_path, server.address, "--name", "Ana", script=b"new\nbots easy\nok\nstart\n")
        _, output, _ = run(tmp_path, server.address)
    assert "Choose three cards" in output and "unfinished game" not in output


def test_a_pipe_carries_bulgarian_both_ways(tmp_path):
    _, output, _ = run(tmp_path, "--solo", "--lang", "bg", script="резултат\n".encode())
    assert "Общо: Ти 0" in output
    assert list(tmp_path.rglob("settings.json")), "it was kept in the real home"


def test_a_pipe_that_is_said_to_be_ascii_gets_english(tmp_path):
    _, output, error = run(tmp_path, "--solo", "--lang", "bg", PYTHONIOENCODING="ascii")
    assert "Choose three cards" in output and "Cyrillic" in error


def test_a_home_that_cannot_be_written_never_stops_a_game(tmp_path):
    (tmp_path / "file").write_text("")
    status, output, _ = run(tmp_path, "--solo", "--name", "Ana", HOME=str(tmp_path / "file"))
    assert status == 0
    assert "Choose three cards" in output
    assert "will be forgotten" in output and "temporary" in output


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--solo", "--name", "x" * 200], "1 to 24 characters"),
        (["--solo", "127.0.0.1"], "takes no HOST"),
        (["127.0.0.1", "--deals", "file"], "--deals goes with --solo"),
        (["127.0.0.1:port"], "is no address"),
        (["--solo", "--deals", "missing.pbn"], "missing.pbn"),
    ],
)
def test_a_bad_command_line_is_one_line_that_names_the_cause(tmp_path, flags, complaint):
    status, _, error = run(tmp_path, *flags)
    assert status != 0
    assert complaint in error and error.count("\n") == 1


def test_the_start_screen_needs_none_of_the_protocols_messages():
    """They take longer to import than all the rest of the client."""
    program = "import sys, donka_client.cli, donka_client.screen.display; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {f"donka_protocol.{each}" for each in ("replies", "requests", "views")}.isdisjoint(
        modules
    )


def test_the_start_screen_leads_to_the_lessons(tmp_path):
    done = subprocess.run(
        OFFLINE_CLIENT, input=b"learn\n\nac\nad\n", capture_output=True, env=environment(tmp_path)
    )
    assert b"Lesson 1 of 8" in done.stdout and b"Well done!" in done.stdout


def test_someone_playing_alone_is_never_locked_out_of_their_game(tmp_path):
    _, before, _ = run(tmp_path, "--solo", "--name", "Ana")
    next(tmp_path.rglob("servers.json")).unlink()
    _, after, _ = run(tmp_path, "--solo")
    hand = next(line for line in before.splitlines() if line.startswith("Your cards"))
    assert hand in after and "unfinished game" in after


def test_a_host_is_not_asked_for_their_own_servers_password(tmp_path):
    same = {"capture_output": True, "env": environment(tmp_path), "check": True}
    subprocess.run([command("donka-server"), "password"], input=b"sesame\n", **same)
    done = subprocess.run([*OFFLINE_CLIENT, "--name", "Ana"], input=b"host\nadmin\n", **same)
    assert b"Ana: here, admin" in done.stdout
