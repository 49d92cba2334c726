"""From the bytes that a terminal sends to keys, and from keys to the typed line."""

import random

import pytest
from prompt_toolkit.input import create_pipe_input

from donka_client.screen import keyboard as module
from donka_client.screen.escape_sequences import Mouse, events_in, split
from donka_client.screen.keyboard import Keyboard
from donka_client.screen.line_editor import Line
from tests.client.noise import idle_sequence

FLAG, CODER = "🇧🇬", "👩\u200d💻"


@pytest.fixture
def hear():
    """The keys that these bursts of text come to, with a silence after each."""
    with create_pipe_input() as pipe:
        keyboard = Keyboard(pipe)

        async def hear(*bursts):
            events = []
            for burst in bursts:
                pipe.send_text(burst)
                events += await keyboard.receive() + await keyboard.receive()
            return [event if isinstance(event, Mouse) else event.key for event in events]

        yield hear


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("\x1b", ["escape"]),
        ("\x1b\x1b", ["escape", "escape"]),
        ("\x1bOM", ["c-m"]),
        ("\r\n", ["c-m"]),
        ("\x1bOs\x1bOp", ["3", "0"]),
        ("\x1b[D\x1bOD\x1b[[C", ["left", "left", "f3"]),
        ("\x1b\x7f\x1b\x08", ["c-w", "c-w"]),
        ("\x1b[1;3D\x1b\x1b[D\x1bb\x1b[1;5D", ["c-left"] * 4),
        ("\x1bq\x1b\r\x1b[1;3Aa", ["a"]),
        ("\x1b[I\x1b[O\x1b[?62;4c\x1b[97;5u\x1b[5;5R\x1b[3$a", ["a"]),
        ("\x1b]11;rgb:00/00/00\x07\x1bP>|XTerm(390)\x1b\\a", ["a"]),
        ("\x1b]an answer that never ends\x03", ["c-c"]),
        ("\x1b\x1b[<35;1;1M", ["escape"]),
        ("\x1b[M ++\x1b[M#++", [("press", 10, 10), ("release", 10, 10)]),
        ("\x1b[32;2;3M\x1b[35;2;3M", [("press", 1, 2), ("release", 1, 2)]),
        ("\x1b[M`++\x1b[<65;2;3M", [("wheel up", 10, 10), ("wheel down", 1, 2)]),
        ("\x1b[Mb++\x1b[<66;2;3M\x1b[<1;2;3m\x1b[<128;2;3m\x1b[<0;2M\x1b[<;;M", []),
    ],
)
async def test_what_each_sequence_means(hear, sent, keys):
    assert await hear(sent) == keys


async def test_a_slow_link_may_cut_a_sequence_in_two(hear):
    assert await hear("\x1b[", "1;", "5D", "\x1b[<35;1", "0;5M", "\x1bO", "M") == ["c-left", "M"]


async def test_a_sequence_that_never_ends_is_given_up(hear, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE", -1)
    assert await hear("\x1b[1;", "Da") == ["D", "a"]


def test_no_unused_sequence_turns_into_a_key_wherever_it_is_cut():
    randomness = random.Random(1)
    for _ in range(2000):
        text = idle_sequence(randomness) + "a"
        cut = randomness.randrange(len(text))
        first, begun = split(text[:cut])
        second, rest = split(begun + text[cut:])
        keys = [press.key for piece in first + second for press in events_in(piece)]
        assert (keys, rest) == (["a"], ""), repr(text)


def test_windows_sends_an_emoji_in_two_halves():
    assert split("\ud83d") == ([], "\ud83d")
    assert [press.key for press in events_in(*split("\ud83d\udc69")[0])] == ["👩"]


@pytest.mark.parametrize("character", [FLAG, CODER, "👍🏽", "и\u0300", "❤\ufe0f"])
def test_the_line_is_edited_by_whole_characters(character):
    line = Line()
    line.insert(f"a{character * 3}")
    line.erase_to(line.character_before())
    line.cursor = line.character_before()
    line.insert("b")
    line.erase_to(line.character_after())
    assert line.text == f"a{character}b"


def test_a_full_line_does_not_end_in_half_a_flag():
    line = Line()
    assert not line.insert("a" + FLAG * 20_000)
    assert line.text == "a" + FLAG * 249
