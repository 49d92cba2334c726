"""What a guest, or a stranger's page, can and cannot make `donka-web` do."""

import gzip
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import get_args

import pytest
import trio
from websockets.exceptions import ConnectionClosed, InvalidStatus

from donka_client.text.words import Words
from donka_client.ui.page import Block
from donka_client.web import display, gate, limits
from donka_client.web.handles import Handles
from donka_client.web.icons import ICONS
from donka_client.web.words import BrowserWords
from tests.web.script import PATIENCE, get, open_socket, open_stream

STATIC = Path(display.__file__).with_name("static")

many_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="loopback has one address")


@pytest.fixture
def far_away(monkeypatch):
    """Makes loopback's addresses count as other machines'."""
    monkeypatch.setattr(gate, "_is_this_machine", lambda *_: False)


def test_every_kind_of_block_has_a_drawing():
    drawn = re.search(r"DRAWINGS = \{(.*?)\}", (STATIC / "blocks.js").read_text("utf-8"), re.S)
    on_the_start_screen = {"Logo"}
    assert {*re.findall(r"\w+", drawn[1]), *on_the_start_screen} == {
        kind.__name__ for kind in get_args(Block)
    }


def test_a_handle_lasts_as_long_as_its_thing_and_never_comes_back():
    handles = Handles()

    def draw(page, *things):
        handles.begin(page)
        return [handles.give(thing, thing) for thing in things]

    join, twin, make = draw("lobby", "join", "join", "make")
    assert len({join, twin, make}) == 3
    assert draw("lobby", "watch", "make")[1] == make
    assert (handles.find(join), handles.find(make)) == (None, "make")
    assert join not in draw("lobby", "join", "make")
    assert make not in draw("another page", "make")
    assert handles.find(make) is None


async def test_a_late_tap_does_nothing_on_the_next_page(local_site):
    guest = await (await local_site()).guest("Ana")
    await guest.send("line", text="settings")
    await guest.until(lambda: guest.option("speed"))
    late = guest.option("speed")["handle"]
    await guest.send("line", text="back")
    await guest.send("line", text="settings")
    await guest.send("tap", handle=late, text="slow")
    await guest.send("line", text="deck")
    await guest.until(lambda: guest.frame["fourColours"])
    assert guest.frame["speed"] == "normal"
    await guest.tap("speed", text="slow")
    await guest.until(lambda: guest.frame["speed"] == "slow")
    assert {"name": "Ana", "four_colours": True, "speed": "slow"}.items() <= guest.kept[
        "settings"
    ].items()


async def test_the_page_under_two_dialogs_does_not_flash_between_them(local_site):
    site = await local_site()
    guest, friend = await site.guest("Ana"), await site.server.player("Bo")
    await guest.tap("new")
    await guest.tap("ok")
    await guest.until(lambda: guest.option("start"))
    await friend.do("join", table=guest.page["corner"].split()[-1])
    for _ in range(10):  # Trio runs its tasks in a random order
        await guest.tap("seat")
        await guest.until(lambda: guest.option("Bo"))
        first = guest.frame["number"]
        await guest.tap("Bo")
        await guest.until(lambda first=first: guest.frame["number"] != first)
        assert guest.page["title"] == "A seat for Bo"
        await guest.tap("back")


async def test_the_files_are_small_and_come_with_a_strict_policy(local_site):
    site = await local_site()
    names = ["", "words.js", "style.css", *(each.name for each in STATIC.glob("*.js"))]
    answers = [await get(site.port, f"/{name}", Accept_Encoding="gzip") for name in names]
    assert sum(len(head) + len(body) for _, head, body in answers) < 100_000
    for status, head, body in answers:
        assert status == 200
        assert "default-src 'none'; script-src 'self'; style-src 'self'" in head
        assert "img-src 'self';" in head
        assert "unsafe" not in head
        assert set(re.findall(rb"https?://([\w.]+)", gzip.decompress(body))) <= {b"www.w3.org"}
    tag = re.search(r"ETag: (\S+)", answers[0][1])[1]
    assert (await get(site.port, If_None_Match=tag))[0] == 304
    assert (await get(site.port, If_None_Match=tag, Accept_Language="bg"))[0] == 200


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("bg-BG,bg;q=0.9,en;q=0.8", "bg"), ("de, BG;q=0.5", "bg"), ("en-US,bg", "en"), ("fr", "en")],
)
async def test_the_browsers_language_picks_the_pages(local_site, accepted, language):
    _, _, body = await get((await local_site()).port, "/?join=k7", Accept_Language=accepted)
    assert f'<html lang="{language}"' in body.decode()


async def test_no_path_reaches_any_other_file(local_site):
    site = await local_site()
    for path in ("/../site.py", "/%2e%2e/site.py", "/static/main.js", "/..\\site.py", "//[", "/x"):
        assert (await get(site.port, path))[0] == 404


async def test_another_sites_page_cannot_connect(local_site):
    site = await local_site()
    for origin in ("http://other.test", "null", "http://127.0.0.1:1", "http://127.0.0.1"):
        with pytest.raises(InvalidStatus, match="403"):
            await site.connect(Origin=origin)
    assert (await get(site.port, "/play"))[0] == 403
    for host in (
        "other.test",
        "localhost.other.test",
        "192.0.2.1.test",
        "localhost; script-src *",
        "",
    ):
        assert (await get(site.port, Host=host))[0] == 403
        assert (await get(site.port, "/play", Host=host, Origin=f"http://{host}"))[0] == 403
    assert (await get(site.port, Host=f"LOCALHOST:{site.port}"))[0] == 200


async def test_a_guest_invites_others_to_the_address_that_they_came_by(local_site):
    site = await local_site()
    guest = await site.guest("Ana")
    await guest.send("line", text="invite")
    await guest.until(lambda: guest.frame["cover"])
    assert guest.page["blocks"][-1]["url"] == f"http://127.0.0.1:{site.port}/"


async def test_a_guest_cannot_host_or_dial(local_site):
    site = await local_site()
    elsewhere = await trio.open_tcp_listeners(0, host="127.0.0.1")
    address = f"127.0.0.1:{elsewhere[0].socket.getsockname()[1]}"
    keyring = {"servers": [{"id": "x", "address": address}]}
    guest = await site.guest("Ana", keyring=keyring)
    for line in ("home", "host", f"address {address}", address):
        assert await guest.complaint(line)
        assert guest.option("new")
    await guest.send("line", text="quit")
    assert await guest.last_word() == "Thanks for playing."
    with trio.move_on_after(0.05) as waiting:
        await elsewhere[0].accept()
    assert waiting.cancelled_caught
    await elsewhere[0].aclose()


@pytest.mark.parametrize(
    "stored", [7, [], {"name": 5, "speed": "warp", "solo": [], "servers": [1, {"id": 2}]}]
)
async def test_damaged_storage_is_a_new_guests(local_site, stored):
    guest = await (await local_site()).knock(settings=stored, keyring=stored)
    await guest.answer("Ana")
    await guest.until(lambda: guest.frame["arrived"])


async def test_a_page_from_before_an_upgrade_reloads(local_site, nursery):
    socket = await open_socket(nursery, (await local_site()).port, "version=older")
    assert await socket.recv() == '{"reload": true}'


async def test_nonsense_ends_only_the_guest_who_sent_it(local_site):
    site = await local_site()
    other = await site.guest("Bo")
    tap = '{"type": "tap", "handle": 1, "by": %s}'
    half = r'{"type": "line", "text": "\ud83d"}'
    for nonsense in (" ", "[]", "[" * 9000, "\xff", '{"type": "hello"}', tap % 10**9, half):
        guest = await site.knock()
        await guest.send_bytes(nonsense.encode("latin-1"))
        assert "makes no sense" in await guest.last_word()
    assert await other.complaint("what")


async def test_a_message_that_is_too_big_is_refused(local_site):
    guest = await (await local_site()).guest("Ana")
    await guest.send("line", text="x" * limits.MAX_MESSAGE_BYTES)
    with pytest.raises(ConnectionClosed, match="1009"):
        await guest.last_word()


async def test_a_flood_is_refused(local_site, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 1)
    site = await local_site()
    guest, other = await site.guest("Ana"), await site.guest("Bo")
    with suppress(ConnectionClosed):
        for _ in range(2 * limits.MESSAGE_BURST):
            await guest.send("tap", handle=0)
    assert "messages a second" in await guest.last_word()
    assert await other.complaint("what")


async def test_an_address_that_sends_too_much_is_read_slowly(autojump_clock):
    class Endless:
        class socket:
            getpeername = staticmethod(lambda: ("192.0.2.1", 1))
            getsockname = staticmethod(lambda: ("192.0.2.2", 1))

        async def receive_some(self, size):
            return bytes(size)

    shared = gate.Gate()
    streams, read = [shared.admit(Endless()), shared.admit(Endless())], 0
    while read < limits.BYTE_BURST + 10 * limits.BYTES_A_SECOND:
        for stream in streams:
            read += len(await stream.receive_some())
    assert trio.current_time() == pytest.approx(10, abs=0.5)


async def test_a_guest_who_stops_reading_is_let_go(local_site, monkeypatch):
    monkeypatch.setattr(limits, "SEND_WITHIN", 0.2)
    site = await local_site()
    other, stuck = await site.guest("Bo"), await site.guest("Ana")
    await other.until(lambda: "Ana" in str(other.page))
    blocked, send_all = ("127.0.0.1", stuck.socket.local_address[1]), gate.GatedStream.send_all

    async def send_unless_full(stream, data):
        if stream._stream.socket.getpeername() == blocked:
            await trio.sleep_forever()
        await send_all(stream, data)

    monkeypatch.setattr(gate.GatedStream, "send_all", send_unless_full)
    await stuck.send("line", text="help")
    await other.until(lambda: "Ana" not in str(other.page))


@pytest.mark.expect_fault
async def test_a_fault_in_one_guests_client_harms_no_other(local_site, monkeypatch):
    site = await local_site()
    guest, other = await site.guest("Ana"), await site.guest("Bo")
    monkeypatch.setattr("donka_client.scenes.help.help_page", None)
    await guest.send("line", text="help")
    assert "fault of its own" in await guest.last_word()
    monkeypatch.undo()
    assert await other.complaint("what")


@many_addresses
async def test_guests_past_a_limit_are_told_so(local_site, far_away, monkeypatch):
    assert limits.MAX_GUESTS >= 200
    monkeypatch.setattr(limits, "MAX_GUESTS", 3)
    monkeypatch.setattr(limits, "MAX_GUESTS_PER_ADDRESS", 2)
    site = await local_site()
    ana, _ = await site.guest("Ana"), await site.guest("Bo")
    assert "from your address" in await (await site.knock("Cvet")).last_word()
    cvet = await site.guest("Cvet", source="127.0.0.2")
    assert "3 гости" in await (await site.knock("Dan", "127.0.0.3", language="bg")).last_word()
    await cvet.until(lambda: "Ana" in str(cvet.page))
    await ana.socket.aclose()
    await cvet.until(lambda: "Ana" not in str(cvet.page))
    await site.guest("Dan")


@many_addresses
async def test_one_address_cannot_use_up_the_connections(local_site, far_away, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 3)
    site = await local_site()
    idle = [await open_stream(site.port, "127.0.0.2") for _ in range(4)]
    with trio.fail_after(limits.HELLO_WITHIN / 2):
        assert await idle[-1].receive_some() == b""
    await site.guest("Ana")
    for stream in idle:
        await stream.aclose()


@many_addresses
async def test_the_password_applies_and_a_guesser_holds_up_nobody_else(local_site, monkeypatch):
    monkeypatch.setattr(limits, "PAUSE_AFTER_WRONG_GUESS", 10 * PATIENCE)
    site = await local_site(password="kupa")
    guesser = await site.knock("Eve", "127.0.0.2")
    await guesser.answer("pika")
    await guesser.until(lambda: guesser.frame["notice"])
    assert "password" in guesser.frame["notice"]["text"]
    guessers = [await site.knock(f"Eve {n}", "127.0.0.2") for n in range(10)]
    for each in guessers:
        await each.answer("kupa")  # right, but from an address that must wait
    guest = await site.knock("Ana")
    await guest.answer("kupa")
    await guest.until(lambda: guest.frame["arrived"])
    assert "Eve" not in str(guest.page)
    await guest.socket.aclose()
    await site.guest("Ana", keyring=guest.kept["keyring"])


async def test_a_guest_is_told_when_the_server_is_down(local_site):
    site = await local_site()
    await site.server.stop()
    assert "not answering" in await (await site.knock("Ana")).last_word()


@pytest.mark.parametrize(("zone", "hour"), [("Asia/Tokyo", "09:00"), ("Europe/Sofia", "02:00")])
def test_dates_are_in_the_guests_time_zone(zone, hour):
    assert BrowserWords("en", zone).date(0).endswith(hour)
    assert BrowserWords("en", f"../{zone}").date(0) == Words("en").date(0)


def test_every_icon_is_drawn():
    drawn = set(re.findall(r'id="icon-(\w+)"', (STATIC / "icons.svg").read_text("utf-8")))
    assert set(ICONS) <= drawn
