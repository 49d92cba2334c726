"""What only Windows has: its console, and its own way to name the language."""

import ctypes
import re
import sys

import pytest

if sys.platform != "win32":
    pytest.skip("needs Windows", allow_module_level=True)

from donka_client import cli
from tests.client.home import environment
from tests.client.terminal import OFFLINE_CLIENT
from tests.client.windows_console import CTRL_C, Console
from tests.support.servers import Host, ServerProcess, command


@pytest.mark.parametrize(("language", "word"), [(0x402, "Черна Донка"), (0x407, "Hearts")])
def test_the_display_language_is_the_clients(monkeypatch, capsys, language, word):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(ctypes.windll.kernel32, "GetUserDefaultUILanguage", lambda: language)
    with pytest.raises(SystemExit):
        cli.run(["--help"], cli.usual_environment())
    assert word in capsys.readouterr().out


def test_a_password_is_hidden_and_the_next_line_is_not(tmp_path):
    with ServerProcess(tmp_path / "data", "--password", "сезам") as server:
        client = [command("donka-client"), server.address, "--plain", "--name", "Ana"]
        with Console(client, env=environment(tmp_path)) as me:
            me.sees("What is the password")
            me.type("сезам")
            me.sees("Make a table")
            me.press("ехо")
            me.sees("ехо")
            assert "сезам" not in me.screen


async def test_ctrl_c_asks_a_host_who_has_guests(tmp_path, nursery):
    with Console([*OFFLINE_CLIENT, "--plain", "--name", "Rada"], env=environment(tmp_path)) as me:
        me.sees("Host a game")
        me.type("host")
        me.sees("If your firewall asks")
        server = Host()
        server.nursery, server.port = nursery, int(re.search(r"127\.0\.0\.1:(\d+)", me.screen)[1])
        await server.player("Ivan")
        me.press(CTRL_C)
        me.sees("Stop hosting")
        me.type("back\rnew")
        me.sees("Open the table")
