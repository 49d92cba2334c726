"""How pages look: in any window, on any terminal, with any name."""

import re
from dataclasses import replace

import pytest
import segno
import trio
from prompt_toolkit.output import ColorDepth

from donka_client.screen.canvas import Canvas, clip, width_of, wrap
from donka_client.screen.chart import draw_chart
from donka_client.screen.theme import Look, colour_depth, style_for
from donka_client.text import commands
from donka_client.text.cards import card_sign
from donka_client.text.phrase import LANGUAGES
from donka_client.text.words import Words
from donka_client.ui.glyphs import stand_ins
from donka_client.ui.page import Bar, Bars, CardRow, Chart, Grid, Page, QrCode, ShownCard, Text
from tests.client.player import cell_at
from tests.support.positions import hands

SIZES = [(46, 19), (60, 30), (80, 24), (110, 30), (140, 45)]
LONGEST_NAMES = ["W" * 24, "Константин-Александъррр", "山田太郎" * 6]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_longest_names_leave_every_card_and_score_in_sight(
    autojump_clock, sit_down, language
):
    me, *others = await sit_down("Vesi", *LONGEST_NAMES, language=language)
    async with trio.open_nursery() as nursery:
        for other in others:
            nursery.start_soon(other.play_until, lambda: False)
        await me.play_until(lambda: me.view.deal == 2 and me.view.legal)
        nursery.cancel_scope.cancel()
    for me.size in SIZES:
        assert all(width_of(line) == me.size[0] for line in me.screen.splitlines())
        spots = {spot.subject for spot in me.canvas.hotspots}
        assert spots >= set(me.view.hand)
        assert all(spot.x + spot.width <= me.size[0] + 1 for spot in me.canvas.hotspots)
        for place in me.page.felt.places:
            assert f"({place.total})" in me.screen or f" {place.total} " in me.screen
            assert place.card is None or card_sign(place.card) in me.screen
        for cards in (me.view.passed, me.view.received):
            assert me.t.cards(cards) in me.screen


async def test_columns_line_up_whatever_the_script(autojump_clock, sit_down):
    me, *_ = await sit_down("Vesi", "Ива\u0301н", "山田太郎", "A&B<b>")
    assert "A&B<b>" in me.screen
    for row in me.canvas.rows[2:6]:
        assert [cell.char for cell in row[-9:]] == list(" 0     0 ")


async def test_an_escape_sequence_in_chat_is_removed(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan")
    await other.do("say \x1b[2Jhi\x1b]0;x\x07 <i>{QS}</i>")
    await me.sees("Ivan: hi <i>{QS}</i>")


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_page_can_be_drawn_in_any_window(autojump_clock, sit_down, language):
    me = await sit_down(form=["target 30"], language=language)
    await me.play_to("over")
    pages = ["look", "scores", "gone", "table", "chat", "help", "menu", "settings", "change"]
    for word in [*pages, "history", "record", "leaderboard"]:
        await me.do(word)
        for me.size in [*SIZES, (20, 5), (1, 1)]:
            lines = me.screen.split("\n")
            assert (len(lines), {width_of(line) for line in lines}) == (me.size[1], {me.size[0]})
            assert me.size[0] < 46 or not any("…" in line for line in lines), me.screen
        me.ui.uncover()


@pytest.mark.parametrize("language", LANGUAGES)
async def test_help_fits_one_screen_and_scrolls_in_a_small_one(autojump_clock, sit_down, language):
    me = await sit_down(language=language)
    me.controls.perform(commands.HELP)
    assert "Ctrl-C" in me.screen and "▼" not in me.screen
    me.size = (46, 19)
    assert "Ctrl-C" not in me.screen and "▼" in me.screen
    me.controls.scroll(100)
    assert "Ctrl-C" in me.screen


async def test_a_long_score_sheet_keeps_its_names_and_totals_in_sight(autojump_clock, sit_down):
    me = await sit_down(form=["target 1000"])
    me.size = (46, 19)
    await me.play_until(lambda: me.view.deal == 14 and me.view.phase == "scored")
    await me.sees("Score after deal 14")
    assert all(text in me.screen for text in ("Boris", "deal 14", "Total", "Next deal"))
    me.controls.scroll(-100)
    assert "deal 1 " in me.screen


async def test_the_end_of_a_long_game_shows_winner_totals_and_chart(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan", form=["target 200"])
    await other.do("say well played", "away")
    await me.play_to("over")
    assert len(me.view.scores) > 8
    for me.size in [(46, 19), (80, 24), (140, 45)]:
        assert all(text in me.screen for text in ("won the game", "▇", "well played"))
        assert all(f" {total} " in me.screen for total in me.view.totals)
        assert "Hearts are broken" not in me.screen
        me.controls.scroll(100)
        assert f"deal {me.view.deal} " in me.screen
        me.controls.scroll(-200)


async def test_cards_grow_with_the_window(autojump_clock, sit_down):
    me = await sit_down()
    heights = []
    for me.size in [(46, 19), (80, 24), (110, 30), (140, 45)]:
        heights.append(max(spot.height for spot in me.canvas.hotspots))
    assert heights == sorted(set(heights))


@pytest.mark.parametrize("size", [(46, 19), (80, 24)])
async def test_without_colour_all_can_still_be_told_apart(autojump_clock, sit_down, size):
    deal = hands("3C 4C AS", "2C", "KC", "5C")
    me = await sit_down(form=["passing no"], coloured=False, server={"deals": [deal]})
    me.size, style = size, style_for(ColorDepth.MONOCHROME)
    rows = me.canvas.rows
    spots = {spot.subject: spot for spot in me.canvas.hotspots if spot.height > 3}

    def looks(card):
        spot = spots[card]
        cells = [rows[y][spot.x] for y in range(spot.y, spot.y + spot.height - 1)]
        return [
            (cell.char.strip("0123456789A"), style.get_attrs_for_style_str(cell.style).reverse)
            for cell in cells
        ]

    cursor, playable, unplayable = looks("3C"), looks("4C"), looks("AS")
    assert cursor != playable != unplayable != cursor
    assert me.screen.count("★") == me.screen.count("▲") == 1


@pytest.mark.parametrize("depth", [ColorDepth.ANSI_COLORS_ONLY, ColorDepth.DEFAULT])
async def test_every_cell_has_its_own_ink_and_ground(autojump_clock, sit_down, depth):
    """So a light theme looks as a dark one does."""
    me, style = await sit_down(), style_for(depth)
    await me.play_until(lambda: me.view.tricks and me.view.legal)
    for word in ("look", "menu", "help"):
        await me.do(word)
        for used in {cell.style for row in me.canvas.rows for cell in row}:
            attrs = style.get_attrs_for_style_str(used)
            assert attrs.color and attrs.bgcolor and attrs.color != attrs.bgcolor, used


@pytest.mark.parametrize(("four_colours", "inks"), [(False, 2), (True, 4)])
async def test_decks(autojump_clock, sit_down, four_colours, inks):
    me = await sit_down(four_colours=four_colours, server={"deals": [hands("AC AD AS AH")]})
    styles = [cell_at(me, f"A{sign}")[2] for sign in "♣♦♠♥"]
    colours = {style_for(ColorDepth.DEFAULT).get_attrs_for_style_str(s).color for s in styles}
    assert len(colours) == inks


async def test_every_sign_drawn_has_a_stand_in(autojump_clock, sit_down):
    me = await sit_down(form=["target 30"])
    drawn = set()

    def look():
        if len(me.view.tricks) in (0, 13):
            for me.size in (SIZES[0], SIZES[-1]):
                drawn.update(me.screen)
        return me.view.phase == "over" and not me.page.felt

    await me.play_until(look)
    assert {sign for sign in drawn if not sign.isascii()} <= set(stand_ins("ascii", "xterm"))
    for encoding in ("ascii", "cp437"):
        "".join(stand_ins(encoding, "xterm").values()).encode(encoding)
    assert stand_ins("utf-8", "xterm") == {}
    assert stand_ins("utf-8", "linux")["╭"] == "┌"


@pytest.mark.parametrize(
    ("width", "up", "flat"), [(40, "▁▁▁▄▄▄▇▇▇", "▂▂▂▂▂▂▂▂▂"), (12, "▄▇", "▂▂")]
)
def test_a_chart_has_one_scale_and_ends_at_the_last_values(width, up, flat):
    chart = Chart("Totals", [("Up", [0, 30, 60]), ("Flat", [9, 9, 9])])
    canvas = draw_chart(chart, width, Look(Words("en"), True, True))
    rows = ["".join(cell.char for cell in row).split() for row in canvas.rows]
    assert rows == [["Totals"], ["Up", up, "60"], ["Flat", flat, "9"]]


@pytest.mark.parametrize("size", [(46, 19), (80, 24)])
async def test_a_pass_has_its_button_from_the_start(autojump_clock, sit_down, size):
    me, _ = await sit_down("Vesi", "Ivan", server={"deals": [hands("3C 4C AS")]})
    me.size = size
    assert "│ Pass left 0/3 │" in me.screen
    await me.do("3c", "4c", "as")
    me.click("Pass left 3/3")
    await me.until(lambda: me.view.passed)
    assert "/3" not in me.screen


async def test_a_spectator_has_the_rows_of_the_hand(autojump_clock, sit_down, arrive):
    player = await sit_down()
    me = await arrive("Ivan")
    await me.do(f"watch {player.view.table}")
    assert "panel" in me.canvas.rows[-4][-1].style and "felt" in player.canvas.rows[-4][-1].style


def painted(me, page, size):
    rows = me.stage.paint(page, *size).rows
    return rows, "\n".join("".join(cell.char for cell in row) for row in rows)


@pytest.mark.parametrize("size", SIZES)
async def test_a_long_hint_and_the_clock_hide_no_card(autojump_clock, sit_down, size):
    me = await sit_down(form=["passing no"], server={"deals": [hands("3C 4C", "2C", "KC", "5C")]})
    sentences = [f"This is sentence number {n}, of fifty-six characters{n}." for n in range(5)]
    felt = me.page.felt._replace(advice=" ".join(sentences))
    _, screen = painted(me, replace(me.page, felt=felt, clock=Text("0:09", "bad")), size)
    assert all(text in screen for text in ("0:09", "2♣", "K♣", "5♣", "▲"))
    assert f"characters{2 if size == SIZES[0] else 4}." in screen


async def test_the_panel_remembers_where_it_has_room(autojump_clock, sit_down):
    me = await sit_down()
    await me.play_until(lambda: me.view.legal)
    me.size = (140, 45)
    assert me.page.felt.memory and all(line in me.screen for line in me.page.felt.memory)


@pytest.mark.parametrize(("size", "fits"), [((80, 24), True), ((46, 40), True), ((60, 24), False)])
async def test_a_qr_code_is_whole_or_left_out(autojump_clock, sit_down, size, fits):
    me, url = await sit_down(), "http://192.168.100.200:7653/"
    rows, screen = painted(me, Page(title="", blocks=[Text(url), QrCode(url)]), size)
    seen = []
    for cells in filter(None, ([cell for cell in row if "qr" in cell.style] for row in rows)):
        seen.append([int("dark" in cell.style) for cell in cells])
        seen.append([int(("dark" in cell.style) != (cell.char == "▄")) for cell in cells])
    wanted = [list(row) for row in segno.make_qr(url).matrix_iter(border=2)]
    assert url in screen and seen[:-1] == (wanted if fits else [])


@pytest.mark.parametrize("size", SIZES)
async def test_rows_of_cards_and_bars_lose_no_number(autojump_clock, sit_down, size):
    me = await sit_down(language="bg")
    cards = [ShownCard(card, f"+{n},5") for n, card in enumerate(me.view.hand, 10)]
    cards[:2] = cards[0]._replace(face="played"), cards[1]._replace(face="better")
    bars = [Bar(str(n), 7.25 * (n == 5), marked=n == 5) for n in range(1, 14)]
    page = Page(title="", blocks=[CardRow("Ръка", cards, ""), Bars("Загуби", bars, "")])
    _, screen = painted(me, page, size)
    assert all(text in screen for text in ("Ръка", "●", "✓", *(card.caption for card in cards)))
    assert re.search(r" 7(,2)? .*\n.*█", screen) and re.search(r" 12 +13 ", screen)


async def test_a_list_under_a_scoreboard_has_one_left_edge(autojump_clock, sit_down):
    bullets = [Text(text, bullet=True) for text in ("short", "a good deal longer")]
    page = Page(title="", blocks=[Grid(("", "Ana"), [("1", "26")]), *bullets], buttons=True)
    _, screen = painted(await sit_down(), page, (80, 24))
    first, second = (line.index("•") for line in screen.splitlines() if "•" in line)
    assert first == second


@pytest.mark.parametrize(("term", "coloured"), [("vte-256color", True), ("vt220", False)])
def test_only_the_old_vt_terminals_go_without_colour(term, coloured):
    assert (colour_depth(ColorDepth.DEFAULT, {"TERM": term}) == ColorDepth.DEFAULT) == coloured


async def test_chat_keeps_an_emoji_whole_and_a_name_does_not(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "👩\u200d💻")
    await other.do("say 👩\u200d💻 a\u200db")
    await me.sees("👩💻: 👩\u200d💻 ab")


def test_text_is_measured_in_cells():
    assert [width_of(text) for text in ("👩\u200d💻", "🇧🇬", "👍🏽", "и\u0300")] == [2, 2, 2, 1]
    assert clip("🇧🇬🇧🇬🇧🇬", 4) == "🇧🇬…"
    assert clip("山田太郎", 6) == "山田…"
    assert wrap("山田太郎 a", 5) == ("山田", "太郎", "a")
    assert wrap("to 100 · no passing", 12) == ("to 100", "no passing")


async def test_a_right_to_left_name_stays_by_its_own_words(autojump_clock, sit_down):
    me, _ = await sit_down("Vesi", "דנה כהן")
    assert me.t.listed(["Ana", "דנה", "علي"]) == "Ana, \u2068דנה\u2069 and \u2068علي\u2069"
    canvas = Canvas(30, 1, "panel")
    canvas.put(0, 0, me.t.joined("דנה כהן", "4th", "علي", "עדי"))
    drawn = "".join(cell.char for cell in canvas.rows[0]).rstrip()
    assert drawn == "דנה כהן\u200e · 4th · علي\u200e · עדי\u200e"
    assert all(len(row) == 80 for row in me.canvas.rows) and "דנה כהן\u200e" in me.screen
