"""The server's side of TLS, and its key."""

import base64
import gc
import hashlib
import ssl
import sys
import weakref

import pytest
import trio
import trio.testing

from donka_process.command import CommandError
from donka_server.net.connection import Connection
from donka_server.net.handshakes import HANDSHAKE_WITHIN
from donka_server.net.key import open_key
from donka_server.process import memory
from tests.support.peer import Peer, ask_for_tls, encrypted, frame, trusting_context

HELLO = frame({"type": "hello", "protocol": 1, "name": "Smuggled"})


def client_hello(newest=ssl.TLSVersion.TLSv1_3):
    context, outgoing = trusting_context(), ssl.MemoryBIO()
    context.maximum_version = newest
    with pytest.raises(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), outgoing).do_handshake()
    return outgoing.read()


async def test_inside_tls_it_greets_again_and_plays_beside_those_in_clear(serve):
    server = await serve()
    (ana,) = await server.table(start=False)
    bo = await (await server.connect(tls=True)).hello("Bo")
    assert bo.frames[0] == ana.frames[0] and bo.stream.version() == "TLSv1.3"
    certificate = bo.stream.getpeercert(binary_form=True)
    assert hashlib.sha256(certificate).hexdigest() == server.config.key.fingerprint
    await bo.do("join", table=ana.view["table"])
    await ana.do("start")
    await bo.until(lambda: bo.is_due)
    await bo.move()


async def test_encrypted_only_refuses_a_hello_in_clear(serve):
    server = await serve(encrypted_only=True)
    peer = await server.connect()
    assert await peer.refused("hello", protocol=1, name="Ana") == "encryption_required"
    await peer.closed()
    await (await server.connect(tls=True)).hello("Ana")


async def test_a_parting_error_arrives_inside_tls(serve):
    peer = await (await serve()).connect(tls=True)
    await peer.send_bytes(b"GET / HTTP/1.1\r\n" + b"x" * 30_000)
    await peer.closed()
    assert peer.frames[-1]["code"] == "bad_frame"


async def test_start_tls_is_refused_where_it_makes_no_sense(serve):
    server = await serve()
    assert await (await server.connect(tls=True)).refused("start_tls") == "bad_request"
    assert await (await server.player("Ana")).refused("start_tls") == "bad_request"
    await server.stop()
    keyless = await (await serve(key=None)).connect()
    assert await keyless.refused("start_tls") == "bad_request"
    assert keyless.frames[0]["tls"] is False


@pytest.mark.parametrize("smuggled", [HELLO, HELLO[:1]], ids=["a frame", "a byte"])
async def test_bytes_behind_start_tls_are_never_taken_as_encrypted(serve, smuggled):
    server = await serve(encrypted_only=True)
    peer = await server.connect()
    await peer.send_bytes(frame({"type": "start_tls"}) + smuggled)
    await peer.closed()
    assert [each["type"] for each in peer.frames] == ["greeting", "error"]
    assert "behind start_tls" in peer.frames[-1]["message"]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (HELLO, "TLS 1.3"),
        (client_hello(ssl.TLSVersion.TLSv1_2), "TLS 1.3"),
        (b"", "took over 10 s"),
        (client_hello()[:50], "took over 10 s"),
    ],
    ids=["a late hello in clear", "TLS 1.2", "silence", "half a handshake"],
)
async def test_a_bad_handshake_is_told_why(serve, autojump_clock, nursery, sent, cause):
    stream = await (await serve()).dial()
    await ask_for_tls(stream)
    peer = Peer(stream, nursery, pings=False)
    await peer.send_bytes(sent)
    await peer.closed()
    (error,) = peer.frames
    assert error["code"] == "bad_frame" and cause in error["message"]
    assert trio.current_time() <= HANDSHAKE_WITHIN


async def test_a_flood_of_handshakes_holds_up_no_move_and_no_newcomer(
    serve, autojump_clock, nursery
):
    server = await serve()
    ana, _ = await server.table(2)
    flood, answered = [await server.dial("127.0.0.2") for _ in range(200)], []

    async def note_answer(stream):
        answered.append(await stream.receive_some())

    for stream in flood:
        await ask_for_tls(stream)
        nursery.start_soon(note_answer, stream)
    await trio.testing.wait_all_tasks_blocked()
    async with trio.open_nursery() as senders:
        for stream in flood:
            senders.start_soon(stream.send_all, client_hello())
    await ana.move()
    assert len(answered) < 20
    await (await server.connect(tls=True)).hello("Cvet")
    assert len(answered) < 100
    await trio.testing.wait_all_tasks_blocked()
    assert len(answered) == 200 and trio.current_time() == 0


def test_the_key_is_made_once_and_anew_only_if_it_is_missing(tmp_path, caplog):
    caplog.set_level("INFO")
    first = open_key(tmp_path)
    (path,) = tmp_path.iterdir()
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert open_key(tmp_path).fingerprint == first.fingerprint
    assert len(caplog.records) == 1
    path.unlink()
    assert open_key(tmp_path).fingerprint != first.fingerprint
    assert "made a new key" in caplog.records[1].message


def with_a_wrong_digit(pem):
    head, first_line, rest = pem.split(b"\n", 2)
    secret = bytearray(base64.b64decode(first_line))
    secret[-1] ^= 1
    return b"\n".join([head, base64.b64encode(secret), rest])


@pytest.mark.parametrize(
    "spoil",
    [lambda pem: b"", lambda pem: pem[:300], lambda pem: bytes(len(pem)), with_a_wrong_digit],
    ids=["empty", "cut short", "zeroed", "a wrong digit"],
)
def test_a_damaged_key_is_refused_and_left_as_it_is(tmp_path, spoil):
    open_key(tmp_path)
    path = tmp_path / "key.pem"
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(CommandError, match=r"key\.pem is damaged: restore it"):
        open_key(tmp_path)
    assert path.read_bytes() == spoilt


async def test_the_memory_of_closed_connections_is_given_back(serve, autojump_clock, monkeypatch):
    monkeypatch.setattr(memory, "_FEW_CONNECTIONS", 3)
    server, streams = await serve(), weakref.WeakSet()

    async def serve_one(stream):
        connection = Connection(stream, "127.0.0.1", server.store.disk)
        await server.server.door.serve(connection)
        streams.add(connection._stream)

    handler = memory.giving_memory_back(serve_one)
    gc.disable()
    try:
        for _ in range(9):
            ours, theirs = trio.testing.memory_stream_pair()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(handler, theirs)
                await trio.aclose_forcefully(await encrypted(ours))
        assert len(streams) <= 3
    finally:
        gc.enable()
