"""Choosing and playing cards, and the pace at which they come."""

import pytest
import trio

from donka_client.scenes.card_counting import known_voids
from donka_client.scenes.describe import SeatNames
from donka_client.text import commands
from donka_protocol.cards import Card, in_order, of_suit
from donka_protocol.views import PASS_OFFSET
from tests.support.positions import MOON, cards, hands, suit

NO_PASS = ["passing no"]


def on_table(player):
    return [place.card for place in player.page.felt.places if place.card]


@pytest.mark.parametrize("spoken", [False, True])
async def test_a_whole_game_and_a_rematch_each_in_their_own_language(
    autojump_clock, sit_down, arrive, spoken
):
    ana = await sit_down("Ana", form=["target 30"], start=False, spoken=spoken)
    boyan = await arrive("Боян", language="bg", spoken=spoken)
    await boyan.sees("игра до 30")
    await boyan.do("1")
    await ana.sees("Start with 2 bots")
    await ana.do("start")
    async with trio.open_nursery() as nursery:
        nursery.start_soon(ana.play_to, "over")
        nursery.start_soon(boyan.play_to, "over")
    assert f"won the game with {min(ana.view.totals)} point" in ana.screen
    assert f"спечели играта с {min(ana.view.totals)} точк" in boyan.screen
    first_game = ana.view.game

    await ana.enter()
    await boyan.do("реванш")
    await ana.sees("Боян asked for a rematch")
    assert ana.view.game == first_game, "Enter must not start a rematch"
    await ana.do("rematch")
    await boyan.until(lambda: boyan.view.phase == "passing")
    assert [player.name for player in boyan.view.players[:2]] == ["Ana", "Боян"]


async def test_arrows_space_and_enter_pass_and_play(autojump_clock, sit_down):
    me = await sit_down()
    dealt = me.hand.cards
    me.controls.space()
    me.controls.sideways(-1)
    me.controls.enter()
    me.controls.sideways(-1)
    me.controls.vertical(-1)
    me.controls.sideways(-1)
    me.controls.space()
    assert "Three cards are chosen" in me.screen
    me.controls.enter()
    await me.until(lambda: me.view.legal)
    assert me.view.passed == (dealt[0], dealt[-2], dealt[-1])
    assert me.screen.count("new") == 3

    me.controls.sideways(1)
    chosen = me.hand.cursor
    assert chosen in me.view.legal
    me.controls.enter()
    await me.until(lambda: chosen not in me.view.hand)


async def test_a_first_click_raises_a_card_and_a_second_plays_it(autojump_clock, sit_down):
    me = await sit_down(server={"deals": [hands("2C 3C 4C 5C")]})
    for card in ("3♣", "4♣", "5♣", "Pass left"):
        me.click(card)
    await me.on_turn()
    assert me.view.passed == cards("3C 4C 5C")
    me.click("2♣")
    await trio.sleep(1)
    assert me.hand.raised == cards("2C")
    me.click("2♣")
    await me.until(lambda: "2C" not in me.view.hand)


@pytest.mark.parametrize(
    ("hand", "moves", "reason"),
    [
        ("2C 3C", ["3c"], "must be led with the 2♣"),
        ("3C 4D", ["4d"], "You must follow suit: play a club"),
        ("QS AH 4D 5D 6D 7D 8D 9D TD JD QD KD AD", ["qs"], "No points on the first trick"),
        ("QS AH 4D 5D 6D 7D 8D 9D TD JD QD KD AD", ["ah"], "No points on the first trick"),
        ("AC 2H 3D 4D 5D 6D 7D 8D 9D TD JD QD KD", ["ac", "2h"], "Hearts are not broken yet"),
        ("2C", ["as"], "You do not hold the A♠"),
        ("2C 3C", ["2c 3c"], "one card at a time"),
    ],
)
async def test_a_refused_card_says_why(autojump_clock, sit_down, hand, moves, reason):
    others = ["AC"] if "2C" in hand else ["2C 4C", "5C", "6C"]
    me = await sit_down(form=NO_PASS, server={"deals": [hands(hand, *others)]})
    await me.do(*moves)
    assert reason in me.screen
    assert me.ui.scenes[0].call()


async def test_cards_come_one_at_a_time_and_the_trick_stays_in_sight(autojump_clock, sit_down):
    me = await sit_down(form=NO_PASS, speed="normal", server={"deals": [hands("2C", "AC")]})
    me.type("2c")
    times = []
    for count in (1, 2, 3, 4):
        await me.until(lambda count=count: len(on_table(me)) == count)
        times.append(trio.current_time())
    trick = on_table(me)
    assert "took the trick" in me.screen
    assert "★" in me.screen
    await me.until(lambda: len(on_table(me)) < 4)
    assert times[1] - times[0] == pytest.approx(0.55)
    assert 1 <= trio.current_time() - times[3] <= 1.5
    await me.on_turn()
    assert me.t.cards(tuple(trick)) in me.screen


async def test_the_last_trick_can_be_seen_from_the_score_sheet(autojump_clock, sit_down):
    me = await sit_down()
    await me.play_to("scored")
    await me.do("last")
    assert all(me.t.card(card) in me.screen for card in me.view.tricks[12].cards)


async def test_a_moon_is_an_event_and_its_deal_plays_itself(autojump_clock, sit_down):
    me = await sit_down(form=NO_PASS, start=False, speed="normal", server={"deals": [MOON]})
    me.type("start")
    await me.until(lambda: me.page.felt and me.page.felt.moon)
    since = trio.current_time()
    assert "You shot the moon!" in me.screen
    assert me.page.felt.places[1].total == 0, "the sheet has not been shown yet"
    await me.sees("Score after deal 1")
    assert trio.current_time() - since >= 3
    assert me.bells == 0


@pytest.mark.parametrize("jack_counts", [False, True])
async def test_once_the_points_are_gone_the_rest_plays_itself(
    autojump_clock, sit_down, nursery, jack_counts
):
    # Three hands of hearts and the queen fall on the clubs, while the jack stays behind.
    deal = hands(
        "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2D",
        "AC 2H 3H 4H 5H 6H 3D 4D 5D 6D 7D 8D 9D",
        "7H 8H 9H TH JH TD JD QD KD AD 2S 3S 4S",
    )
    form = [*NO_PASS, f"jack {'yes' if jack_counts else 'no'}", "first yes"]
    me = await sit_down(form=form, start=False, server={"deals": [deal]})
    peers = [await sit_down.server.player(name) for name in ("Bo", "Cvet", "Dan")]

    async def shed_points(peer):
        while True:
            await peer.until(lambda: peer.view["legal"])
            legal = peer.view["legal"]
            await peer.do(
                "play", card=max(legal, key=lambda c: (c[1] == "H" or c == "QS", c != "JD"))
            )

    for peer in peers:
        await peer.do("join", table=me.view.table)
        nursery.start_soon(shed_points, peer)
    await me.do("start")
    await me.play_until(lambda: sum(me.view.points) == 26)
    assert len(me.view.tricks) <= 9
    await trio.sleep(20)
    assert me.view.phase == ("playing" if jack_counts else "scored")


async def test_a_setting_plays_my_only_legal_card(autojump_clock, sit_down):
    deal = hands("2C 3C 4C 2D 3D 2S 3S 2H 3H", "AC")
    me = await sit_down(form=NO_PASS, server={"deals": [deal]})
    await trio.sleep(10)
    assert me.view.legal == cards("2C")
    await me.do("auto yes")
    await me.until(lambda: me.view.tricks)
    await me.on_turn()
    assert len(me.view.legal) > 1


@pytest.mark.parametrize(("latency", "gap"), [(0.8, 0.1), (0.8, 1.0), (0, 0.1)])
async def test_enter_twice_plays_one_card(autojump_clock, sit_down, network, latency, gap):
    deal = hands("AC 2D 3D 4D 5D 6D 7D 8D 9D TD JD 2S 3S", "2C 3C", "4C", "5C")
    me = await sit_down(form=NO_PASS, server={"deals": [deal]})
    network.latency = latency
    await trio.sleep(1)
    me.controls.enter()
    await trio.sleep(gap)
    me.controls.enter()
    await trio.sleep(20)
    assert (len(me.view.hand), me.view.tricks[0].winner) == (12, 0)


async def test_a_key_pressed_before_the_sheet_appeared_does_not_dismiss_it(
    autojump_clock, sit_down
):
    me = await sit_down()
    await me.play_to("scored")
    assert "Next deal" in me.screen
    me.controls.enter()
    await trio.sleep(5)
    assert me.view.phase == "scored"
    me.controls.enter()
    await me.until(lambda: me.view.deal == 2)


async def test_my_choice_and_my_line_outlast_what_others_do(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan")
    me.controls.space()
    me.controls.sideways(1)
    me.controls.space()
    me.line.insert("say hal")
    chosen = me.hand.chosen
    await other.do("say hello", other.t.cards(other.view.hand[:3]))
    await me.sees("Ivan: hello")
    await me.until(lambda: me.view.waiting_for == (0,))
    assert (len(chosen), me.hand.chosen, me.line.text) == (2, chosen, "say hal")


async def test_everything_works_from_a_bulgarian_keyboard(autojump_clock, sit_down):
    me = await sit_down(server={"deals": [hands("2C QS AH TD")]})
    await me.do("дпи аку 10ка")
    assert me.view.passed == cards("TD QS AH")
    await me.do("ДВОЙКА СПАТИЯ", "помощ")
    assert Card("2C") in me.view.tricks[0].cards
    assert me.page.title == "Help and rules"
    await me.do("изход", "изход")
    await me.has_quit()


async def test_the_bell_rings_once_for_each_turn_unless_turned_off(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan")
    await other.do("say hello", other.t.cards(other.view.hand[:3]))
    assert me.bells == 1
    await me.do("bell no", me.t.cards(me.view.hand[:3]))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(other.play_until, lambda: other.view.tricks)
        nursery.start_soon(me.play_until, lambda: me.view.tricks)
    assert me.bells == 1


async def test_the_cards_gone_are_one_command_away(autojump_clock, sit_down):
    deal = hands(f"2C {suit('D')[3:]}", "3C", "4C 5C 6C 7C 8C 9C TC JC QC KC", "AC")
    me = await sit_down(form=NO_PASS, server={"deals": [deal]})
    await me.do("2c")
    me.controls.perform(commands.GONE)
    clubs = me.page.blocks[0].rows[0]
    assert clubs[1].startswith("2 3") and clubs[1].endswith("A")
    assert len(clubs[1].split()) + len(clubs[2].split()) == 13


async def test_a_mistyped_card_is_never_sent_as_chat(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan")
    await me.do("qs ah kj")
    assert "is no card or command" in me.screen
    me.controls.tab()
    await me.do("qs")
    await other.sees("Vesi: qs")
    assert "kj" not in other.screen


async def test_chat_past_its_limit_is_refused(autojump_clock, sit_down):
    me, _ = await sit_down("Vesi", "Ivan")
    me.ui.enter("say " + "x" * 501)
    assert "the limit is 500" in me.screen


async def test_a_spectator_sees_every_score_sheet_and_may_sit_down(
    autojump_clock, sit_down, arrive
):
    me = await sit_down()
    watcher = await arrive("Rada", speed="fast")
    await watcher.do(f"watch {me.view.table}")
    await me.sees("Rada is watching")
    await me.play_until(lambda: me.view.deal == 2)
    await watcher.sees("Score after deal 1")
    await watcher.sees("deal 2")
    assert watcher.hand.cards == ()
    watcher.click("Take a seat")
    await watcher.sees(f"In place of Mira, who has {me.view.totals[2]} point")
    watcher.click("In place of Mira")
    await watcher.settled()
    await me.play_until(lambda: me.view.deal == 3)
    await watcher.until(lambda: watcher.view.hand)
    assert watcher.view.seat == 2


@pytest.mark.parametrize("line", ["Q of spades", "q s", "queen", "дама", "play queen", "spades"])
async def test_a_queen_however_typed_is_a_card_and_not_a_command(autojump_clock, sit_down, line):
    deal = hands("QS 2D 3D 4D 5D 6D 7D 8D 9D TD 2H 3H TH", "2C")
    me = await sit_down(form=[*NO_PASS, "first yes"], server={"deals": [deal]})
    await me.do(line)
    assert Card("QS") in me.view.tricks[0].cards


async def test_a_rank_alone_plays_the_one_legal_card_of_it(autojump_clock, sit_down):
    me = await sit_down(form=NO_PASS, server={"deals": [hands("TC 3C TD TH", "2C", "AC", "KC")]})
    await me.do("clubs")
    assert "Which one: 3♣" in me.screen
    await me.do("menu", "back", "t")
    assert not me.view.tricks
    await me.do("ten")
    assert Card("TC") in me.view.tricks[0].cards


async def test_a_line_is_a_command_only_if_all_of_it_fits(autojump_clock, sit_down):
    me = await sit_down()
    for line in ("quit smoking", "away we go", "leave me alone"):
        await me.do(line)
        assert "is no card or command" in me.screen
    await me.do("last trick")
    assert "No trick has been taken yet" in me.screen


async def test_help_and_the_menu_are_true_of_this_table(autojump_clock, sit_down):
    me = await sit_down(form=["target 30", "jack yes", "first yes", "moon subtract"])
    assert "level 2 (Bunny)" in me.screen
    await me.do(*me.view.hand[:2], me.view.hand[2], "menu")
    assert "Enter passes" not in me.screen and "Choose three cards" in me.screen
    await me.do("help")
    said = " ".join(me.screen.split())
    assert all(text in said for text in ("reaches 30", "J♦ is -10", "-26 for you"))
    assert "No points on the first trick" not in said


async def test_a_complaint_makes_way_for_whom_the_table_awaits(autojump_clock, sit_down):
    me, _ = await sit_down("Vesi", "Ivan")
    await me.do(me.t.cards(me.view.hand[:3]), "nonsense")
    assert "Waiting for Ivan" not in me.screen
    await me.sees("Waiting for Ivan", patience=10)


@pytest.mark.parametrize("form", [[], ["queen yes", "first yes"]])
async def test_what_is_remembered_is_true_of_the_hidden_hands(autojump_clock, sit_down, form):
    me = await sit_down(form=["target 1000", "bots easy", *form])
    table, told = sit_down.server.server.services.tables.loaded[me.view.table], set()

    def check():
        view, deal = me.view, table.state.game.deal
        if view.legal and view.seq == table.view.seq:
            for seat, lacking in known_voids(view):
                assert not of_suit(deal.hands[seat], lacking)
            left = in_order(set(view.passed) & set(deal.hands[PASS_OFFSET[view.direction]]))
            lines = me.page.felt.memory
            assert [line for line in lines if "has your" in line][0:1] == (
                [f"{SeatNames(me.t, view).pass_target()} has your {me.t.cards(left)}"] * bool(left)
            )
            told.update(lines)
        return view.deal > 4

    await me.play_until(check)
    assert any("has no" in line for line in told) and any("has your" in line for line in told)


async def test_gone_says_who_is_out_of_a_suit(autojump_clock, sit_down):
    deal = hands("2C 3C 4C", suit("D"), "AC", "KC")
    me = await sit_down(form=NO_PASS, server={"deals": [deal]})
    await me.do("2c", "gone")
    assert "Boris has no ♣" in me.screen


async def test_undo_goes_back_as_far_as_the_start_of_the_deal(autojump_clock, sit_down):
    me = await sit_down(form=["hints yes"], speed="normal", play_forced=True)
    await me.do("undo")
    assert "can be taken back" in me.screen
    dealt = me.view.hand
    await me.play_until(lambda: len(me.view.hand) == 10)
    for held in (11, 12, 13):
        await me.do("undo")
        await trio.sleep(10)
        assert len(me.view.hand) == held and me.ui.scenes[0].call()
    await me.do("undo")
    assert (me.view.hand, me.view.phase) == (dealt, "passing")
    assert "You took a move back" in me.screen
    await me.play_to("scored")
