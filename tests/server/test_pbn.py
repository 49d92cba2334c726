"""Files of deals, as people save them."""

import random
import re
import tracemalloc

import pytest

from donka_server.deals.pbn import DealsError, read_deals, read_file, write_deal
from tests.support.positions import cards, shuffled

N, E, S, W = "AKQ.T98.765.5432", "JT9.765.432.AKQJ", "876.432.AKQJ.T98", "5432.AKQJ.T98.76"
LINE = f"N:{N} {E} {S} {W}"
OTHER = f"N:{E} {N} {S} {W}"
WHOLE_PBN = f"""% PBN 2.1
[Event "Турнир #3; финал {{"]
[North "Мира \\"М\\" Иванова"]
{{ A note over two lines, with a deal that was not played:
[Deal "N:{E} {N} {S} {W}"] }}
[Dealer "N"]
[Deal "{LINE}"] ; as dealt
[Auction "N"]
1NT Pass 3NT Pass
[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]
N NT 9

[Deal "?"]
"""


def test_north_is_seat_0_and_a_hand_starts_with_spades():
    (deal,) = read_deals(LINE.encode())
    assert deal[0] == cards("2C 3C 4C 5C 5D 6D 7D QS KS AS 8H 9H TH")
    assert deal[3] == cards("6C 7C 8D 9D TD 2S 3S 4S 5S JH QH KH AH")


@pytest.mark.parametrize(
    "data",
    [
        f"{LINE}\r\n".encode(),
        f"# old Mac\r{LINE}\r".encode(),
        LINE.encode("utf-8-sig"),
        f"{LINE}\r\n".encode("utf-16"),
        b"\xfe\xff" + LINE.encode("utf-16-be"),
        LINE.encode("utf-16-le"),
        LINE.encode("utf-16-be"),
        LINE.encode("utf-32"),
        f"\ufeff{LINE}".encode("utf-32-be"),
        f"# ♠♥♦♣\r\n{LINE}".encode("utf-8-sig"),
        f"# ♠♥♦♣\r\n{LINE}".encode("utf-16-le"),
        f"{LINE}\n".encode("utf-16")[:-1],
        f"\t{LINE}  \x1a".replace(" ", "\t").encode(),
        LINE.replace(" ", "\u00a0").encode(),
        f"\n# one\n% two\n; three\n\n{LINE} # Мира's\n\n".encode("cp1251"),
        LINE.lower().encode(),
        LINE.replace("T", "10").encode(),
        LINE.replace(":", " : ").encode(),
        f'"{LINE}"'.encode(),
        f"N:{N} {E} {S} -".encode(),
        f"E:{E} - {W} {N}".encode(),
        f'{{ a {{ in a note\n[Deal "{OTHER}"] }}\n[Deal "{LINE}"]'.encode(),
        f'; a {{ here starts nothing\n[Deal "{LINE}"]\n{{ nor does a ; end this }}'.encode(),
        f'[Event "12\\" {{ \\\\"] [Deal "{LINE}"] [Site "\\"; }}"]'.encode(),
        f'[Deal "{LINE}"]\n{{ a last note, cut short'.encode(),
        f"E:{E} {S} {W} {N}".encode(),
        f"w:{W} {N} {E} {S}".encode(),
        WHOLE_PBN.encode(),
        WHOLE_PBN.encode("cp1251"),
        WHOLE_PBN.encode("utf-16"),
    ],
    ids=range(30),
)
def test_every_form_gives_the_same_deal(data):
    assert read_deals(data) == read_deals(LINE.encode())


@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("games", "deals"),
    [
        ([(1, LINE), (1, LINE), (2, OTHER), (2, OTHER)], [LINE, OTHER]),
        ([(1, LINE), (2, OTHER), (1, LINE.lower()), (2, OTHER)], [LINE, OTHER]),
        ([(1, LINE), ("#", "#"), (2, OTHER), (2, "#")], [LINE, OTHER]),
        ([(1, LINE), (2, "#"), (3, "?"), (4, "#")], [LINE, LINE]),
        ([(1, LINE), (1, OTHER)], [LINE, OTHER]),
        ([("?", LINE), ("?", LINE)], [LINE, LINE]),
    ],
    ids=["by board", "by table", "inherited", "a new board", "a new session", "no boards"],
)
def test_a_file_of_results_gives_each_board_once(games, deals, order, between):
    tags = [[f'[Board "{board}"]', f'[Deal "{deal}"]'][::order] for board, deal in games]
    text = between.join("\n{a note}\n".join(game) for game in tags)
    assert list(map(write_deal, read_deals(text.encode()))) == deals


@pytest.mark.parametrize(
    "text",
    [f"{LINE}\n{LINE}", f'[Deal "{LINE}"][Deal "#"]', f'[Deal "##{LINE}"]\n\n[Board "2"]'],
)
def test_a_deal_may_be_repeated_on_purpose(text):
    assert read_deals(text.encode()) == 2 * read_deals(LINE.encode())


def test_what_a_word_processor_makes_of_three_voids_is_read():
    ranks = "AKQJT98765432"
    line = f"N:{ranks}... .{ranks}.. ..{ranks}. ...{ranks}"
    assert write_deal(*read_deals(line.replace("...", "…").encode())) == line


@pytest.mark.parametrize(
    "bulk",
    [
        '[Event "' + "x" * 2**20 + '"]',
        '[Event "' + '\\"' * 2**19,
        "\n" * 2**20,
        "# a" + "\u0316\u0301" * 2**15,
        "{" * 2**20 + "}",
    ],
    ids=["a long tag", "escapes", "blank lines", "accents", "braces"],
)
def test_bulk_takes_memory_in_line_with_its_size(bulk):
    data = f'{bulk}\n[Deal "{LINE}"]'.encode()
    tracemalloc.start()
    deals, (_, peak) = read_deals(data), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert deals == read_deals(LINE.encode())
    assert peak < 8 * len(data)


def test_what_is_written_is_read_back_in_order():
    deals = tuple(shuffled(random.Random(seed)) for seed in range(50))
    assert read_deals("\n".join(map(write_deal, deals)).encode()) == deals


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no deal"),
        ("# nothing\n\n", "no deal"),
        ('[Event "x"]', "no deal"),
        (f"{LINE}\n\nhello", "line 3: a deal starts with N:"),
        (f"{{a\nb}}\nN:{N} {E} {S}", "line 3: a deal has 4 hands, not 3"),
        (f"N:{N} {E} {S} 5432", "line 1: W's hand must be written spades.hearts"),
        (f"N:{N} - {S} -", "line 1: this deal cannot be known: 2 of its hands"),
        ('[Board "1"]\n[Deal "#"]', "line 2: this deal cannot be known"),
        (f"{LINE}\n{{ not played:\n{OTHER}", "line 2: the comment that starts with { has no }"),
        (LINE.replace("AKQ.", "AK.", 1), "line 1: N has 12 cards, not 13"),
        (LINE.replace("JT9", "AT9"), "line 1: AS is dealt twice"),
        (LINE.replace("JT9", "XT9"), "line 1: 'X' in E's hand is not a rank"),
        (f'[Event "x"]\n[Deal "{LINE}"]\n[Deal "{LINE}', "line 3: a Deal tag is written"),
    ],
)
def test_a_fault_is_named_with_its_line(text, cause):
    with pytest.raises(DealsError, match=cause):
        read_deals(text.encode())


@pytest.mark.parametrize("name", ["missing.pbn", "."])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(DealsError, match=re.escape(f"cannot read the deals in {tmp_path}")):
        read_file(tmp_path / name)
