"""Drops, returns, and servers that are not what they seem."""

from contextlib import suppress

import pytest
import trio

from donka_client.net.address import Address
from donka_client.net.discovery import LAN
from donka_client.net.routes import Child
from donka_protocol import VERSION
from donka_protocol.limits import SILENCE_LIMIT
from donka_protocol.replies import Stopping
from tests.support.peer import frame, read_frame
from tests.support.servers import key_called

GREETING = {"type": "greeting", "protocol": 1, "id": "s1", "name": "Fake", "password": False}
GREETING |= {"tls": True, "version": VERSION}
WELCOME = {"type": "welcome", "id": "p1", "name": "Vesi", "token": "t"}
LOBBY = {"type": "lobby", "tables": [], "total": 0}


async def greet(stream, greeting=GREETING):
    """Does a server's part as far as the hello, and returns the encrypted stream."""
    await stream.send_all(frame(greeting))
    await read_frame(stream)
    await stream.send_all(frame({"type": "start_tls"}))
    stream = trio.SSLStream(
        stream, key_called("fake").context, server_side=True, https_compatible=True
    )
    await stream.send_all(frame(greeting))
    return stream


def saying(*messages):
    """A server that says these things, whatever it is asked."""

    async def handle(stream):
        with suppress(AssertionError, trio.BrokenResourceError):  # the client has hung up
            for message in messages:
                if isinstance(message, dict) and message.get("tls"):
                    stream = await greet(stream, message)
                else:
                    await stream.send_all(message if isinstance(message, bytes) else frame(message))
            await trio.sleep_forever()

    return handle


async def test_a_silent_drop_is_ridden_out_without_a_key(autojump_clock, sit_down, network):
    me, other = await sit_down("Vesi", "Ivan")
    me.controls.space()
    hand, chosen = me.view.hand, me.hand.chosen
    network.cut.add(me)
    await me.sees("The server is not answering", patience=11)
    await me.sees("Reconnecting", patience=SILENCE_LIMIT)
    await other.sees("Vesi is away")
    network.cut.clear()
    await me.sees("Connected again", patience=15)
    await other.sees("Vesi is back")
    assert (me.view.hand, me.hand.chosen) == (hand, chosen)


async def test_a_move_lost_with_the_link_can_be_made_again(autojump_clock, sit_down, network):
    me = await sit_down()
    network.cut.add(me)
    me.type(me.t.cards(me.view.hand[:3]))
    await me.sees("Reconnecting")
    me.type("hint")
    network.cut.clear()
    await me.on_turn()
    await me.do(me.t.cards(me.view.hand[:3]))
    assert me.view.phase == "playing"


async def test_back_before_the_server_has_noticed(autojump_clock, sit_down, network, arrive):
    me = await sit_down()
    network.cut.add(me)
    me.client.stop()
    await me.has_quit()
    since = trio.current_time()
    again = await arrive(home=me.home)
    assert again.view.hand == me.view.hand
    assert trio.current_time() - since < 1


async def test_reconnecting_backs_off_and_a_restart_loses_nothing(
    autojump_clock, sit_down, network
):
    me = await sit_down()
    await me.play_until(lambda: len(me.view.tricks) == 5 and me.view.legal)
    before = me.view
    network.unplug()
    await sit_down.server.stop()
    network.attempts.clear()
    await trio.sleep(600)
    assert 3 < len(network.attempts) < 600 / 2
    network.attach(await sit_down.server.start())
    await me.sees("Connected again", patience=10)
    await me.settled()
    assert (me.view.hand, me.view.tricks) == (before.hand, before.tricks)
    await me.play_to("scored")


@pytest.mark.parametrize(
    ("by", "said"), [("Ivan", "Ivan has stopped hosting"), (None, "The server was stopped")]
)
async def test_a_server_that_stops_says_who_stopped_it(autojump_clock, sit_down, network, by, said):
    me = await sit_down()
    sit_down.server.server.door.close(Stopping(by))
    await trio.sleep(60)
    assert f"{said}. The game is saved" in me.screen
    await sit_down.server.restart()
    await me.sees("Connected again", patience=10)
    network.unplug()
    await me.sees("Reconnecting", patience=1)


async def test_nothing_is_offered_that_needs_a_server_that_is_gone(
    autojump_clock, sit_down, network
):
    me, other = await sit_down("Vesi", "Ivan", server={"grace": 1000})
    network.cut.add(other)
    await me.sees("Let a bot play for Ivan")
    network.unplug()
    await me.sees("Reconnecting", patience=1)
    assert "Let a bot" not in me.screen


async def test_the_first_one_back_is_offered_bots(autojump_clock, sit_down, network):
    me, other = await sit_down("Vesi", "Ivan")
    network.cut |= {me, other}
    await trio.sleep(100)
    network.cut.remove(me)
    await trio.sleep(600)
    assert not me.view.players[1].stand_in
    assert "Let a bot play for Ivan" in me.screen
    await me.do("bot")
    await me.play_to("scored")


async def test_a_server_with_a_new_address_is_found_by_its_id(autojump_clock, sit_down, network):
    me = await sit_down()
    network.unplug()
    network.listen(saying(GREETING))
    network.attach(sit_down.server, "10.0.0.77", announce=True)
    await me.sees("Connected again", patience=10)
    await me.play_to("scored")


async def test_a_loopback_server_is_never_searched_for(autojump_clock, serve, network, arrive):
    server = network.attach(await serve(), "127.0.0.1")
    me = await arrive(to=Address("127.0.0.1"))
    network.unplug("127.0.0.1")
    network.attach(server, "10.0.0.77", announce=True)
    await trio.sleep(60)
    assert "Reconnecting" in me.screen


async def test_a_host_reaches_their_own_server_whoever_has_its_port_on_loopback(tmp_path):
    async def dial(host, port):
        assert port != child.report.port, "on macOS or Windows, this can be another program"
        return await trio.open_tcp_stream(host, port)

    flags = ["--host=127.0.0.1", "--no-announce", "--port=0", "--name=Mine", f"--data={tmp_path}"]
    child = Child(flags, LAN._replace(dial=dial))
    try:
        link = await child.open(None)
        await link.aclose()
    finally:
        await child.close()
    assert link.greeting.name == "Mine" and link.key


async def test_the_second_guest_is_asked_for_another_name(autojump_clock, sit_down, arrive):
    first = await sit_down("Guest")
    second = await arrive("guest")
    await second.sees("Is that you?")
    assert second.view is None
    await second.do("no")
    await second.sees("already called guest")
    await second.do("Ivan")
    await second.sees("Lobby")
    assert first.ui.scenes[0].call()


async def test_a_second_client_takes_over_only_when_told_to(autojump_clock, sit_down, arrive):
    first = await sit_down()
    second = await arrive(home=first.home)
    await second.sees("already playing in another window")
    await second.do("Ivan")
    await second.sees("Lobby")
    assert len(first.ui.scenes) == 1

    third = await arrive(home=first.home)
    third.click("Play here as Vesi")
    await third.until(lambda: third.view and third.view.hand == first.view.hand)
    await first.sees("You are now playing in another")
    await trio.sleep(120)
    assert not third.ui.alert
    assert "another window" in (await arrive(home=first.home)).screen
    first.click("Play here again")
    await third.sees("You are now playing in another")


async def test_a_long_outage_says_what_to_try(autojump_clock, sit_down, network):
    me = await sit_down()
    network.unplug()
    await me.sees("Reconnecting")
    assert "address" not in me.screen
    await me.sees("If their address has changed, ask for the new one", patience=60)


@pytest.mark.parametrize(
    ("said", "complaint"),
    [
        ([b"HTTP/1.1 400 Bad Request\r\n\r\n"], "is not a Donka server"),
        ([b"SSH-2.0-OpenSSH_9.2\r\n"], "is not a Donka server"),
        ([], "is not a Donka server"),
        ([b"\0\0\0\x09half"], "is not a Donka server"),
        ([LOBBY], "is not a Donka server"),
        ([GREETING | {"id": 7}], "is not a Donka server"),
        ([GREETING | {"protocol": 0}], "too old"),
        ([GREETING | {"version": None}], f"Whoever hosts it must upgrade to {VERSION}."),
        ([GREETING | {"tls": False}], "did not encrypt"),
        ([GREETING], "Cannot reach"),
        (
            [GREETING, {"type": "error", "code": "server_full", "message": "", "fatal": True}],
            "full",
        ),
        (
            [GREETING, {"type": "error", "code": "new", "message": "\x1b[2J{x}", "fatal": True}],
            "{x}",
        ),
    ],
)
async def test_what_is_no_usable_server(autojump_clock, network, arrive, said, complaint):
    network.listen(saying(*said))
    me = await arrive()
    await me.has_quit()
    assert me.ending.failed
    assert complaint in me.ending.words
    assert me.ending.words.isprintable()


async def test_a_later_server_is_understood(autojump_clock, network, arrive):
    network.listen(saying(GREETING | {"protocol": 9}, {"type": "news"}, WELCOME, LOBBY | {"x": 1}))
    assert "Fake · Lobby" in (await arrive()).screen


async def test_the_servers_text_is_not_trusted(autojump_clock, network, arrive):
    nasty = "A\x1b]0;title\x07\x1b[31m\u202e\n&B"
    network.listen(saying(GREETING | {"name": nasty}, WELCOME, LOBBY | {"people": [nasty]}))
    assert (await arrive()).screen.count("A&B") == 2


async def test_a_slow_start_is_explained_and_can_be_left(autojump_clock, arrive, monkeypatch):
    monkeypatch.setattr(Child, "open", lambda *_: trio.sleep_forever())
    me = await arrive(to=None)
    me.type("solo")
    await me.sees("Shuffling")
    assert "Still starting" not in me.screen
    await me.sees("Still starting", patience=6)
    me.type("quit")
    await me.has_quit()
