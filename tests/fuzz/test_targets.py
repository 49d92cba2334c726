"""The fuzzer's starting points, which also keep its targets in working order."""

import random

import pytest

from donka_protocol import codec, replies, requests
from donka_protocol.rules import Rules
from tests.fuzz import targets
from tests.protocol.test_codec import UPDATE
from tests.server.test_pbn import LINE, WHOLE_PBN
from tests.support.positions import cards

MESSAGES = [
    UPDATE,
    replies.Hint(cards=cards("QS"), seq=1),
    requests.Hello(1, "Ана", "token", ref=[1, {"a": b"b"}]),
    requests.Create("x", 1, Rules(moon="subtract")),
    requests.Pass(cards("QS AH KH"), 1),
    requests.Retry("game", 1, 5),
]
START = bytes([0, targets.REQUEST_TYPES.index("start"), 0, 0])
PLAY_A_DEAL = bytes([0, 200, 31, 0])

SEEDS = {
    "frames": [codec.encode(message)[4:] for message in MESSAGES],
    "deals": [LINE.encode(), LINE.encode("utf-16"), WHOLE_PBN.encode()],
    "handling": [
        opening + random.Random(seed).randbytes(160)
        for seed in range(4)
        for opening in (b"", START, START + PLAY_A_DEAL)
    ],
}


@pytest.mark.parametrize("name", SEEDS)
def test_the_product_behaves_on_the_seeds(name):
    for seed in SEEDS[name]:
        getattr(targets, name)(seed)
