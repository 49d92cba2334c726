import pytest
import trio

from donka_client.app.environment import Arguments
from donka_client.net.address import Address
from donka_client.net.discovery import LAN
from tests.client.network import Network
from tests.client.player import SERVER, Player


@pytest.fixture
def network(nursery):
    """Tests that use it also name `autojump_clock`."""
    return Network(nursery)


@pytest.fixture
def arrive(nursery, network, tmp_path):
    """Starts a client, on a computer of its own unless given another's `home`."""

    async def arrive(name="Vesi", *, to=SERVER, table=None, password=None, home=None, **options):
        player = Player(home or tmp_path / f"home-{len(players)}", network.reach, **options)
        players.append(player)
        await nursery.start(player.run, Arguments(to, table, password, name=name))
        await player.until(lambda: not player.ui.is_busy() or player.ending)
        return player

    players = []
    return arrive


@pytest.fixture
def sit_down(serve, network, arrive):
    """A server, a table made with these form fields, and a started game for these people."""

    async def sit_down(*names, form=(), start=True, server=None, **options):
        sit_down.server = network.attach(await serve(**(server or {})))
        host = await arrive(names[0] if names else "Vesi", **options)
        await host.do("new", *form, "ok")
        guests = [await arrive(name, table=host.view.table, **options) for name in names[1:]]
        if start:
            await host.do("start")
            for guest in guests:
                await guest.until(lambda guest=guest: guest.view.phase != "waiting")
        return (host, *guests) if guests else host

    return sit_down


@pytest.fixture
def arrive_by_socket(nursery, tmp_path):
    """For the coach, whose worker processes need the real clock."""

    loopback = LAN._replace(browse=lambda report: trio.sleep_forever())

    async def arrive(server, **options):
        player = Player(tmp_path / "home", lambda _: loopback, **options)
        await nursery.start(player.run, Arguments(Address("127.0.0.1", server.port), name="Vesi"))
        await player.settled()
        return player

    return arrive
