"""No connection can hurt the server or another player."""

import logging

import pytest
import trio
import trio.testing

from donka_protocol import requests
from donka_protocol.replies import Stopping
from donka_server.clients import routes
from donka_server.net.connection import MAX_UNSENT_BYTES, Connection
from tests.support.peer import frame, in_phase

PASSWORD = "тайна"


@pytest.mark.parametrize(
    ("hello", "code", "cause"),
    [
        ({"protocol": 2, "name": "Ana"}, "unsupported_protocol", "protocol 1"),
        ({"protocol": 0, "name": "Ana"}, "unsupported_protocol", "protocol 1"),
        ({"protocol": 1, "name": "x" * 200}, "bad_name", "24"),
        ({"protocol": 1, "name": "x" * 25}, "bad_name", "24"),
        ({"protocol": 1, "name": " \u200b\x07"}, "bad_name", "blank"),
    ],
)
async def test_a_bad_hello_is_fatal_and_says_why(serve, hello, code, cause):
    peer = await (await serve()).connect()
    await peer.send("hello", **hello, ref=1)
    await peer.closed()
    error = peer.frames[-1]
    assert (error["code"], error["fatal"], error["ref"]) == (code, True, 1)
    assert cause in error["message"]


async def test_a_name_is_measured_after_cleaning(serve):
    peer = await (await serve()).player("\x1b[1m" + "Ж" * 24 + "\u202e")
    assert peer.name == "Ж" * 24


async def test_nothing_but_a_ping_is_served_before_hello(serve):
    peer = await (await serve()).connect()
    assert await peer.refused("create") == "bad_request"
    assert await peer.refused("hello", protocol=1) == "bad_request"
    assert await peer.do("ping", ref=3) == {"type": "pong", "ref": 3}
    await peer.hello("Ana")


@pytest.mark.parametrize(
    "nonsense",
    [b"GET / HTTP/1.1\r\nHost: x\r\n\r\n" + b"x" * 9000, b"\x16\x03\x01\x02\x00", frame([1])],
    ids=["http", "tls", "not a map"],
)
async def test_nonsense_gets_a_reason_and_harms_no_game(serve, nonsense):
    server = await serve()
    (ana,) = await server.table()
    browser = await server.connect()
    await browser.send_bytes(nonsense)
    await browser.closed()
    assert browser.frames[-1]["code"] == "bad_frame"
    await ana.play_until(in_phase("scored"))


async def test_hello_must_come_in_time_however_the_client_stalls(serve, autojump_clock):
    server = await serve()
    pinger, dribbler = await server.connect(), await server.connect(pings=False)
    for byte in frame({"type": "hello", "protocol": 1, "name": "Slow"})[:7]:
        assert not pinger.is_closed and not dribbler.is_closed
        await dribbler.send_bytes(bytes([byte]))
        await trio.sleep(4.5)
    for peer in (pinger, dribbler):
        assert peer.is_closed and "30 s" in peer.frames[-1]["message"]


async def test_a_full_server_says_so_and_recovers(serve):
    server = await serve(capacity=2)
    ana, _ = await server.table(2)
    late = await server.connect()
    await late.closed()
    assert late.frames[-1]["code"] == "server_full"
    await late.close()
    await ana.close()
    while (peer := await server.connect()) and not await peer.sync() and peer.is_closed:
        await peer.close()
    await peer.hello("Eli")


async def test_a_flood_is_refused_but_never_the_awaited_move_or_a_ping(serve, autojump_clock):
    ana, bo = await (await serve()).table(2)
    await ana.send_bytes(
        frame({"type": "chat", "text": "x"}) * 1000 + frame({"type": "who"}) * 1000
    )
    await ana.sync()
    assert len(bo.of_type("chat")) == 20
    assert {error["code"] for error in ana.of_type("error")} == {"too_fast"}
    assert len(ana.of_type("error")) + len(ana.of_type("who")) == 1980
    await ana.move()
    for _ in range(400):
        await ana.send("ping")
        await trio.sleep(1 / 20)
    assert len(ana.of_type("pong")) == 400


@pytest.mark.parametrize(
    ("is_seated", "asked", "code"),
    [
        (False, {"type": "nonsense"}, "bad_request"),
        (False, {"type": "create"}, "bad_request"),
        (False, {"type": "hello", "protocol": 1}, "bad_request"),
        (True, {"type": "nonsense"}, "bad_request"),
        (True, {"type": "chat", "text": 7}, "bad_request"),
        (True, {"type": "play", "card": "2C"}, "wrong_phase"),
        (True, {"type": "hint"}, "hints_off"),
        (True, {"type": "start"}, "wrong_phase"),
    ],
)
async def test_a_refused_request_counts_once(serve, autojump_clock, is_seated, asked, code):
    server = await serve()
    peer = (await server.table(hints=False))[0] if is_seated else await server.connect()
    await trio.sleep(1)
    await peer.send_bytes(frame(asked) * 210)
    await peer.sync()
    assert [error["code"] for error in peer.of_type("error")] == [code] * 200 + ["too_fast"] * 10
    assert await peer.refused("who") == "too_fast"
    if is_seated:
        await peer.move()
    else:
        await trio.sleep(0.1)
        await peer.hello("Ana")


@pytest.mark.parametrize("tls", [False, True])
async def test_a_flood_is_read_no_faster_than_the_limit(serve, autojump_clock, tls):
    peer = await (await (await serve()).connect(tls=tls)).hello("Ana")
    await peer.send_bytes(frame({"type": "who", "padding": "x" * 16000}) * 100)
    await trio.sleep(5)
    assert 20 < len(peer.of_type("who")) < 30


async def test_a_client_that_never_reads_is_dropped_and_delays_nobody(
    serve, autojump_clock, nursery
):
    server = await serve()
    (ana,) = await server.table()
    deaf, theirs = trio.testing.lockstep_stream_pair()
    connection = Connection(theirs, "127.0.0.1", server.store.disk)
    nursery.start_soon(server.server.door.serve, connection)
    await deaf.send_all(frame({"type": "hello", "protocol": 1, "name": "Deaf"}))
    await deaf.send_all(frame({"type": "watch", "table": ana.view["table"]}))
    started = trio.current_time()
    await ana.until(lambda: ana.view["spectators"])
    await ana.play_until(lambda view: not view["spectators"])
    assert trio.current_time() - started < 5, "it was not silence that ended it"
    assert sum(len(frame(each)) for each in ana.frames) < 2 * MAX_UNSENT_BYTES


@pytest.mark.expect_fault
async def test_a_bug_in_one_request_ends_only_that_connection(serve, monkeypatch):
    ana, bo = await (await serve()).table(2)
    monkeypatch.setitem(routes.ROUTES, requests.Who, routes.Route(lambda *_: 1 / 0))
    await bo.send("who")
    await bo.closed()
    await ana.until(lambda: not ana.view["players"][1]["connected"])
    await ana.move()


async def test_the_password_is_needed_even_with_a_token(serve, autojump_clock):
    server = await serve(password=PASSWORD)
    ana = await server.player("Ana", password=PASSWORD)
    assert ana.frames[0]["password"] is True
    for fields in [{}, {"password": "тайн"}, {"token": ana.token}]:
        peer = await server.connect()
        assert await peer.refused("hello", protocol=1, name="Bo", **fields) == "wrong_password"
    assert not ana.is_closed


async def test_guessing_is_slow_however_many_connections_guess(serve, autojump_clock):
    server = await serve(password=PASSWORD)
    ana = await server.player("Ana", password=PASSWORD)
    guessers = [await server.connect() for _ in range(50)]
    for number, guesser in enumerate(guessers):
        await guesser.send("hello", protocol=1, name="X", password=str(number))
    await trio.sleep(5.1)
    assert sum(guesser.is_closed for guesser in guessers) == 10

    started = trio.current_time()
    await (await server.connect(address="127.0.0.2")).hello("Bo", password=PASSWORD)
    await server.player("Ana", token=ana.token, password=PASSWORD)
    assert trio.current_time() == started, "others do not queue behind a guesser"


async def test_one_address_cannot_make_players_without_end(serve, autojump_clock, monkeypatch):
    monkeypatch.setattr("donka_server.clients.services.NEW_PLAYERS", 3)
    server = await serve()
    ana, *_ = await server.table(3)
    late = await server.connect()
    assert await late.refused("hello", protocol=1, name="Dan") == "too_fast"
    assert "new players from one address" in late.frames[-1]["message"]
    await server.again(ana)
    await (await server.connect(address="127.0.0.2")).hello("Eli")
    await trio.sleep(1)
    await late.hello("Dan")


async def test_one_address_cannot_make_tables_without_end(serve, autojump_clock, monkeypatch):
    monkeypatch.setattr("donka_server.clients.session.NEW_TABLES", 2)
    server = await serve()
    ana, bo = await server.player("Ana"), await server.player("Bo")
    for _ in range(2):
        await ana.do("create")
        await ana.do("leave")
    assert await bo.refused("create") == "too_fast"
    await (await (await server.connect(address="127.0.0.2")).hello("Eli")).do("create")
    await trio.sleep(1)
    await bo.do("create")


async def test_nobody_has_dropped_out_when_the_server_stops(serve, autojump_clock):
    server = await serve()
    ana, bo = await server.table(2)
    seen = len(bo.frames)
    server.server.door.close(Stopping("Ana"))
    await bo.closed()
    await (await server.connect()).closed()
    assert bo.frames[seen:] == [{"type": "stopping", "by": "Ana"}]
    table = server.server.services.tables.loaded[ana.view["table"]]
    assert table.view.seq == ana.view["seq"]


async def test_the_log_and_the_file_hold_no_secrets(serve, caplog):
    caplog.set_level(logging.INFO)
    server = await serve(password=PASSWORD)
    ana = await server.player("Ana %s\n", password=PASSWORD)
    await ana.do("create")
    await ana.do("start")
    hand = ana.view["hand"]
    await ana.play_until(in_phase("scored"))
    await server.stop()
    assert "'Ana %s'" in caplog.text
    for secret in [ana.token, PASSWORD, *(f"'{card}'" for card in hand)]:
        assert secret not in caplog.text
    stored = (server.folder / "donka.db").read_bytes()
    assert ana.id.encode() in stored
    assert ana.token.encode() not in stored and PASSWORD.encode() not in stored


def test_every_request_has_a_handler_and_a_limit():
    assert set(routes.ROUTES) == set(requests.Request.__subclasses__())


async def test_a_connection_that_stays_silent_is_told_why_it_ends(serve, monkeypatch):
    """Its two limits end together, and only a real clock shows which of them wins."""
    monkeypatch.setattr("donka_server.clients.accounts.sign_in.HELLO_WITHIN", 0.1)
    monkeypatch.setattr("donka_server.net.connection.SILENCE_LIMIT", 0.1)
    mute = await (await serve()).connect(pings=False)
    await mute.closed()
    assert mute.frames[-1]["code"] == "bad_frame"
