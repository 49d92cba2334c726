"""What the fuzzer tries: each takes any bytes, and raises if the product misbehaves."""

import logging
import random
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

import trio
import trio.testing

from donka_protocol import codec, requests
from donka_protocol.cards import DECK
from donka_protocol.errors import Refusal
from donka_server.deals import pbn
from donka_server.thinking.workers import WorkerFailed, Workers
from tests.support.servers import NAMES, local_server
from tests.support.witness import assert_views_are_in_log

REQUEST_TYPES = [kind.tag for kind in requests.Request.__subclasses__()]
ODD_VALUES = [None, True, False, -1, 0, 1, 2, 3, 4, 13, 2**63, 0.5, "", "\0", "я" * 99, b"", [], {}]


def frames(data):
    """What is accepted can be encoded again, and is then read the same."""
    for reader, decode in [
        (codec.FrameReader.for_requests, codec.decode_request),
        (codec.FrameReader.for_replies, codec.decode_reply),
    ]:
        for stream in (data, len(data).to_bytes(4) + data):
            frames = reader()
            frames.feed(stream)
            message = None
            with suppress(Refusal):
                message = (frame := frames.next_frame()) is not None and decode(frame)
            if message:
                again = codec.FrameReader.for_replies()
                again.feed(codec.encode(message))
                assert codec.encode(decode(again.next_frame())) == codec.encode(message)


def deals(data):
    try:
        found = pbn.read_deals(data)
    except pbn.DealsError as error:
        assert str(error).isprintable()
        return
    assert all(sorted(sum(deal, ())) == sorted(DECK) for deal in found)
    assert pbn.read_deals("\n".join(map(pbn.write_deal, found)).encode()) == found


def handling(data):
    """Each four bytes are one thing that one of three clients does."""
    faults = []
    catcher = logging.Handler()
    catcher.emit = lambda record: record.exc_info and faults.append(record.exc_info[1])
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(logging.getLogger(), "handlers", [catcher]),
        mock.patch.object(Workers, "run", side_effect=WorkerFailed),
        mock.patch.object(Workers, "warm_up"),
    ):
        clock = trio.testing.MockClock(autojump_threshold=0)
        trio.run(_converse, Path(folder), data, clock=clock)
    if faults:
        raise faults[0]


async def _converse(folder, data):
    async with local_server(folder, grace=2) as server:
        peers = [*await server.table(2, False, rules={"target": 5}), await server.player(NAMES[2])]
        everyone, known = list(peers), dict(peers[0].view)
        for start in range(0, len(data) - 3, 4):
            who, what, detail, oddity = data[start : start + 4]
            peer = peers[who % 3]
            known |= {key: value for key, value in (peer.view or {}).items() if value}
            if peer.is_closed:
                peers[who % 3] = await server.again(peer)
                everyone.append(peers[who % 3])
            elif what < 200:
                await _ask(peer, _request(what, detail, oddity, known))
            elif what < 240:
                await _play_on(peers, moves=detail % 32)
            elif what < 247:
                await trio.sleep(detail % 8)
            elif what < 251:
                await peer.close()
            elif what < 254:
                await peer.send_bytes(bytes([0, 0, 0, 2, detail, oddity]))
            else:
                await server.restart()
            await trio.testing.wait_all_tasks_blocked()
        assert_views_are_in_log(everyone, server.store)


def _request(what, detail, oddity, known):
    randomness = random.Random(detail)
    request = {
        "type": REQUEST_TYPES[what % len(REQUEST_TYPES)],
        "table": known["table"],
        "game": known["game"],
        "deal": max(1, known["deal"] - detail // 128),
        "seat": detail % 4 if detail & 4 else None,
        "trick": randomness.choice([None, detail % 14]),
        "card": randomness.choice(known["hand"] or DECK),
        "cards": known["hand"][: detail % 5],
        "rules": {"target": 1 + detail % 9, "passing": bool(detail & 8)},
        "bots": "easy",
        "text": "hello",
        **{flag: randomness.random() < 0.5 for flag in ("keep", "hints", "latecomers")},
    }
    if oddity >= 128:
        field = random.Random(oddity).choice([*request, "name", "page", "player", "ref"])
        request[field] = ODD_VALUES[detail % len(ODD_VALUES)]
    return request


async def _ask(peer, request):
    before, start = peer.view, len(peer.frames)
    await peer.ask(**request)
    await trio.testing.wait_all_tasks_blocked()
    answers = peer.frames[start:]
    assert answers, f"no answer to {request}"
    if answers[0]["type"] == "error":
        assert peer.view == before, f"{request} was refused, and changed something"


async def _play_on(peers, moves):
    for _ in range(moves):
        for peer in peers:
            if peer.is_due and not peer.is_closed and peer.view["phase"] != "over":
                await peer.ask(**peer.next_request())
