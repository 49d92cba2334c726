"""The machine gets its address late, and then changes network. All listen on loopback only."""

import re
from contextlib import nullcontext
from functools import partial
from unittest.mock import Mock

import pytest
import trio

from donka_client.web import cli as web_launch
from donka_process import invitation
from donka_process.listeners import open_listeners
from donka_server.net.web_child import WebReport
from donka_server.owner import channel
from donka_server.process import cli, flags, launch
from donka_server.process.server import Config
from tests.support.peer import Peer


@pytest.fixture
def machine(monkeypatch):
    """The list of its addresses, which a test changes. It begins on no network."""
    addresses = []
    monkeypatch.setattr(invitation, "WATCH_INTERVAL", 0.001)
    for module in (launch, web_launch, invitation):
        monkeypatch.setattr(module, "reachable_addresses", lambda _: [*addresses] or ["::1"])
    for module in (launch, web_launch):
        monkeypatch.setattr(module, "stop_signals", partial(nullcontext, trio.sleep_forever))
    return addresses


async def test_all_that_the_server_says_of_its_address_follows(
    machine, monkeypatch, tmp_path, nursery
):
    async def web(*_, task_status):
        task_status.started(WebReport(8000))

    monkeypatch.setattr(launch, "keep_web_running", web)
    given = flags.parse(["--no-announce", "--web", "--data", str(tmp_path)])
    tell, told = trio.open_memory_channel(9)
    printed = partial(cli.invitation, given, Config(), draws=True)

    async def status():
        return await trio.to_thread.run_sync(channel.ask, tmp_path, "status")

    async def move(ways):
        async def player(name):
            return await Peer(await trio.open_tcp_stream("127.0.0.1", ways.port), nursery).hello(
                name
            )

        assert "on no network" in printed(ways) and "on no network" in await status()
        assert "\x1b" not in printed(ways), "a phone has no use for a code of localhost"
        ana = await player("Ana")
        for address in ("192.168.1.5", "10.20.0.7"):
            machine[:], url = [address], f"http://{address}:8000/"
            said = printed(await told.receive())
            assert invitation.qr_code(url) in said
            for text in (said, await status()):
                assert f"donka-client {address}:{ways.port}" in text and url in text
            await ana.sync()
            for news in (ana.of_type("moved")[-1], (await player(address)).of_type("welcome")[0]):
                assert (news["urls"], news["addresses"]) == ([url], [address])
        assert len(ana.of_type("moved")) == 2

    with launch.open_data(tmp_path) as store, trio.fail_after(60):
        listeners = await open_listeners("127.0.0.1", 0)
        on_move = partial(trio.from_thread.run, tell.send)
        await launch.serve(given, Config(), store, listeners, move, on_move=on_move)


async def test_what_donka_web_tells_its_own_machine_follows(machine, monkeypatch, nursery):
    site, (tell, told) = Mock(wraps=web_launch.Site), trio.open_memory_channel(9)
    monkeypatch.setattr(web_launch, "Site", site)
    monkeypatch.setattr(web_launch, "collect_seldom", id)

    monkeypatch.setattr(
        web_launch,
        "say",
        partial(trio.lowlevel.current_trio_token().run_sync_soon, tell.send_nowait),
    )
    nursery.start_soon(web_launch._serve, web_launch.parse(["--listen=127.0.0.1:0"]), False)
    with trio.fail_after(60):
        (port,) = re.findall(r"http://\[::1]:(\d+)/", await told.receive())
        machine[:] = ["192.168.1.5", "fd00::5"]
        _, names = site.call_args.args
        # A page is drawn when the server tells of the move, which may be before this has looked.
        assert names.for_invitations(f"http://localhost:{port}") == f"http://192.168.1.5:{port}/"
        urls = re.findall(r"http\S+", await told.receive())
        assert urls == [f"http://192.168.1.5:{port}/", f"http://[fd00::5]:{port}/"]
