"""`donka-web`'s command line, and the child that a server starts."""

import json
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from donka_client.net.address import Address
from donka_client.web import cli
from donka_process.command import UsageError
from tests.support.servers import command


@pytest.mark.parametrize(
    ("line", "flags"),
    [
        ("", (Address("127.0.0.1"), None, None)),
        ("attic:9000 --listen 10.0.0.5", (Address("attic", 9000), "10.0.0.5", None)),
        ("--listen :8080", (Address("127.0.0.1"), None, 8080)),
        ("--listen [::1]:0", (Address("127.0.0.1"), "::1", 0)),
        ("[::1]:9000 --listen ::1", (Address("::1", 9000), "::1", None)),
    ],
)
def test_flags(line, flags):
    assert cli.parse(line.split()) == (*flags, None)


@pytest.mark.parametrize(
    "line",
    [
        *("a:b", "--listen a:b", "--listen a:70000", "--listen 8080", "--listen a/b", "--what"),
        *(
            "--url games.test",
            "--url ftp://a",
            "--url http://",
            "--url http://a:b",
            "--url http://a;b",
        ),
    ],
)
def test_a_wrong_flag_is_named(line):
    with pytest.raises(UsageError, match=line.split()[-1]):
        cli.parse(line.split())


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        place = f"--listen=127.0.0.1:{taken.getsockname()[1]}"
        ended = subprocess.run([command("donka-web"), place], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr.startswith("donka-web: cannot listen") and ended.stderr.count("\n") == 1


def test_the_child_reports_its_port_and_ends_with_its_input():
    line = [sys.executable, "-m", "donka_client.web.cli", "--listen=127.0.0.1:0"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        url = f"http://127.0.0.1:{json.loads(child.stdout.readline())['port']}/"
        assert b"<title>Donka" in build_opener(ProxyHandler({})).open(url).read()
        child.stdin.close()
        assert child.wait(timeout=60) == 0
