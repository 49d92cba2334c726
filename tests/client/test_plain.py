"""What the plain mode says, for someone who cannot see the table."""

import io
from functools import partial

import pytest
import trio
import trio.testing

from donka_client.plain.console import LineReader
from donka_client.plain.display import PlainDisplay
from donka_client.plain.lines import how_to_answer, page_lines
from donka_client.text.words import Words
from donka_client.ui.page import Action, Page
from donka_client.ui.stack import Scene, Ui
from tests.support.positions import hands

DEAL = hands("3C AC QS TH 2D 3D 4D 5D 6D 7D 8D 9D TD", "4C", "2C", "KC")


@pytest.mark.parametrize(
    ("language", "question", "answer"),
    [
        ("en", "hand", "Your cards: clubs: three, ace; diamonds: two, three, four"),
        ("en", "trick", "On the table: Mira two of clubs, Ivo king of clubs. The king of clubs is"),
        ("en", "score", "Total: You 0; Boris 0; Mira 0; Ivo 0."),
        ("en", "gone", "clubs: gone two, king; others hold four, five"),
        ("en", "table", "Seat 2: Boris (bot)."),
        ("en", "look", "You may play: clubs: three, ace."),
        ("en", "qs", "You must follow suit: play a club."),
        ("en", "play", "Name the card"),
        ("bg", "карти", "пика: дама; купа: десетка."),
        ("bg", "ръка", "На масата: Мира двойка спатия, Иво поп спатия."),
        ("bg", "резултат", "Общо: Ти 0; Борис 0; Мира 0; Иво 0."),
        ("bg", "асо спатия", "Ти взе ръката."),
    ],
)
async def test_the_table_can_be_heard(autojump_clock, sit_down, language, question, answer):
    options = {"spoken": True, "language": language, "server": {"deals": [DEAL]}}
    me = await sit_down(form=["passing no"], **options)
    me.told.clear()
    await me.do(question)
    said = "\n".join(me.told)
    assert answer in said
    assert not set(said) & set("♣♦♥♠·")
    assert len(me.ui.scenes) == 1, "an answer leaves nothing to close"


async def test_a_pass_can_be_named_a_card_at_a_time(autojump_clock, sit_down):
    me = await sit_down(spoken=True, server={"deals": [DEAL]})
    await me.do("qs", "3c", "10h", "3c")
    assert me.told[-1] == "Chosen: queen of spades and ten of hearts."
    await me.do("ac", "pass")
    assert "You passed ace of clubs, queen of spades and ten of hearts." in me.told


async def test_a_list_says_its_numbers_its_words_and_what_enter_does(autojump_clock, sit_down):
    me = await sit_down(spoken=True, start=False)
    assert "1. Start with 3 bots (start)" in page_lines(me.t, me.page)
    assert how_to_answer(me.t, me.page) == "Type a number or a word, or Enter for 1."
    await me.do("2", "3 hard")
    assert page_lines(me.t, me.page)[2].startswith("3. Bots (bots): Lion (8).")


async def test_a_number_keeps_its_meaning_while_the_list_changes(nursery, monkeypatch):
    names, chosen, output = ["Alone", "Host"], [], io.TextIOWrapper(io.BytesIO(), "utf-8")
    keys, lines = trio.open_memory_channel(1)
    monkeypatch.setattr(LineReader, "read_line", lambda _: lines.receive())

    class Servers(Scene):
        def page(self):
            return Page(title="", options=[Action(n, partial(chosen.append, n)) for n in names])

    async def then(*typed):
        display.refresh()
        await trio.testing.wait_all_tasks_blocked()
        for line in typed:
            await keys.send(line)
        await trio.testing.wait_all_tasks_blocked()

    display = PlainDisplay(t := Words("en", spoken=True), None, output)
    ui = Ui(t, display, nursery, list)
    ui.show(Servers(ui))
    nursery.start_soon(display.attend, ui)
    await then()
    names.insert(0, "Join")
    await then("", "1", "2", "3")
    names.remove("Alone")
    await then("1", "2", "")
    assert chosen == ["Alone", "Alone", "Host", "Join", "Host", "Join"]
    assert output.buffer.getvalue().decode().splitlines() == [
        "1. Alone",
        "2. Host",
        "Type a number or a word, or Enter for 1.",
        "3. Join",
        "Type a number or a word, or Enter for 3.",
        "Number 1 is no longer on offer.",
    ]
