import random
import tracemalloc
from dataclasses import replace

import msgpack
import pytest

from donka_protocol import codec, events, replies, requests
from donka_protocol.cards import Card
from donka_protocol.codec import BadFrame, FrameReader
from donka_protocol.errors import Refusal
from donka_protocol.rules import Rules
from donka_protocol.text import clean, is_blank, name_key
from donka_protocol.views import OwnView, TakenTrick, Trick, View
from tests.support.peer import frame
from tests.support.positions import cards

UPDATE = replies.Table(
    View(
        phase="playing",
        rules=Rules(target=50),
        table="k3",
        name="Обяд",
        bots="hard",
        hints=True,
        prepared=False,
        seq=2**40,
        players=(None,) * 4,
        host=None,
        game="abc",
        waiting_for=(1,),
        tricks=(TakenTrick(0, cards=cards("2C 3C 4C 5C"), winner=3),),
        trick=Trick(3, cards("QS")),
    ),
    (events.Played(3, Card("QS")), events.HeartsBroken()),
)


def read(data, reader=FrameReader.for_requests):
    frames = reader()
    frames.feed(data)
    return frames.next_frame()


def framed(payload):
    return len(payload).to_bytes(4) + payload


def test_messages_survive_the_wire_cut_anywhere():
    reader, got = FrameReader.for_replies(), []
    for byte in codec.encode(UPDATE) + codec.encode(replies.Pong(ref={"a": [b"1"]})):
        reader.feed(bytes([byte]))
        if (message := reader.next_frame()) is not None:
            got.append(codec.decode_reply(message))
    assert got == [UPDATE, replies.Pong(ref={"a": [b"1"]})]
    assert got[0].view.trick.cards[0].rank == 12


def test_an_update_is_the_public_view_with_the_viewers_own_part():
    own = OwnView(seat=1, hand=cards("AS 2H"), legal=(), passed=(), received=(), decided=True)
    for part, view in [(None, UPDATE.view), (own, replace(UPDATE.view, **own))]:
        message = read(
            codec.encode_update(UPDATE.view, part, UPDATE.events), FrameReader.for_replies
        )
        assert codec.decode_reply(message) == replace(UPDATE, view=view)


def test_a_request_is_a_plain_map_whose_type_names_it():
    sent = read(codec.encode(requests.StandIn(2, ref="x")))
    assert sent == {"type": "stand_in", "seat": 2, "ref": "x"}


def test_nil_means_absent_and_unknown_fields_are_ignored():
    message = {"type": "create", "seat": None, "rules": {"moon": "subtract", "x": 1}, "y": [{}]}
    assert codec.decode_request(message) == requests.Create(rules=Rules(moon="subtract"))


def test_a_client_skips_messages_and_events_from_a_later_version():
    assert codec.decode_reply({"type": "fireworks"}) is None
    message = read(codec.encode(UPDATE), FrameReader.for_replies)
    message["events"].insert(0, {"type": "fireworks"})
    assert codec.decode_reply(message) == UPDATE
    message["view"]["totals"] = [1]
    with pytest.raises(BadFrame, match=r"view\.totals"):
        codec.decode_reply(message)


def test_a_taken_trick_must_have_its_cards():
    message = read(codec.encode(UPDATE), FrameReader.for_replies)
    del message["view"]["tricks"][0]["cards"]
    with pytest.raises(BadFrame, match=r"view\.tricks\.cards is missing"):
        codec.decode_reply(message)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({}, "type must be text"),
        ({"type": ["play"]}, "type must be text"),
        ({"type": "dance"}, "type is unknown"),
        ({"type": "play"}, "card is missing"),
        ({"type": "play", "card": "qs"}, "card must be a card"),
        ({"type": "play", "card": b"QS"}, "card must be text"),
        ({"type": "play", "card": "QS", "deal": 1.0}, "deal must be a whole number"),
        ({"type": "pass", "cards": "QS"}, "cards must be a list"),
        ({"type": "join", "table": "k3", "seat": True}, "seat must be a whole number"),
        ({"type": "join", "table": "k3", "seat": 4}, "seat must be from 0 to 3"),
        ({"type": "leave", "keep": 1}, "keep must be true or false"),
        ({"type": "create", "bots": ["easy"]}, "bots must be one of easy, medium, hard"),
        ({"type": "create", "rules": []}, "rules must be a map"),
        ({"type": "create", "rules": {"target": 0}}, "rules.target must be from 1 to 1000"),
    ],
)
def test_a_bad_request_names_its_field(message, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        codec.decode_request(message)
    assert refused.value.code == "bad_request"


@pytest.mark.parametrize(
    "data",
    [
        b"GET / HTTP/1.1\r\n",
        (16 * 1024 + 1).to_bytes(4),
        framed(b""),
        framed(b"\xc1"),
        framed(b"\x80\x80"),
        framed(b"\x81\xa1a\xa1\xff"),
        framed(b"\x81\xa1a\xc7\x00\x05"),
        framed(b"\x81\xa1a" + b"\x91" * 2000 + b"\x00"),
        framed(b"\x81\xa1a" + b"\x91" * 16 + b"\x00"),
        frame(["ping"]),
        frame({1: 2}),
        frame({b"type": "ping"}),
        frame({"a": [{b"b": 1}]}),
        frame({"a": msgpack.Timestamp(0)}),
        frame({"a": msgpack.ExtType(1, b"x")}),
    ],
    ids=range(15),
)
def test_what_is_not_a_frame_is_refused(data):
    with pytest.raises(BadFrame):
        read(data)


def test_a_frame_of_exactly_the_limit_is_read():
    data = frame({"a": "x" * (16 * 1024 - 6)})
    assert len(data) == 4 + 16 * 1024
    assert read(data)


def test_declared_lengths_are_not_trusted():
    tracemalloc.start()
    with pytest.raises(BadFrame):
        read(framed(b"\xdc\x0f\xff" * 1300))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


def test_a_damaged_frame_is_read_or_refused_and_nothing_else():
    randomness, whole, outcomes = random.Random(1), codec.encode(UPDATE)[4:], set()
    for _ in range(2000):
        damaged = bytearray(whole)
        damaged[randomness.randrange(len(whole))] = randomness.randrange(256)
        try:
            outcomes.add(type(codec.decode_reply(read(framed(damaged), FrameReader.for_replies))))
        except BadFrame:
            outcomes.add(BadFrame)
    assert outcomes >= {replies.Table, BadFrame}


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("A&B <i>'%s'", "A&B <i>'%s'"),
        ("Мира\u00a0王", "Мира\u00a0王"),
        ("\x1b[31mred\x1b[0m", "red"),
        ("\x1b]0;title\x07a", "a"),
        ("a\x1bb\x9bc\x00\x7f\r\n\t", "abc"),
        ("\u202ea\u2066b\u200b\u200f\u2028\udc80", "ab"),
    ],
)
def test_cleaning_removes_only_what_a_terminal_would_obey(given, shown):
    assert clean(given) == shown


def test_blank_and_equal_names():
    assert all(map(is_blank, ["", " \u3000", "\u3164", "\u2800", "\u0301"]))
    assert not is_blank(" . ")
    assert name_key("МИРА") == name_key("мира") != name_key("Mira")
    assert name_key("Й") == name_key("и\u0306")
