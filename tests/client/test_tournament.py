"""Tournaments, as players see them."""

import re
from dataclasses import replace

import pytest
import trio

from donka_client.scenes.tournament import results
from donka_protocol.tournaments import Rank
from tests.support.peer import in_phase, play_together
from tests.support.tournaments import news, say_ready, settle


@pytest.fixture
def tournament(serve, network, arrive, nursery):
    """Vesi hosts one with these form fields. Others enter by the protocol alone."""

    async def tournament(*form, others=4, **options):
        server = tournament.server = network.attach(await serve())
        vesi = await arrive("Vesi", **options)
        await vesi.do("tournament", *form, "ok")
        peers = [await server.player(f"P{number}") for number in range(others)]
        for peer in peers:
            await peer.do("enter", tournament=peer.lobby["tournaments"][0]["id"])
        await vesi.until(lambda: not peers or peers[-1].name in vesi.screen)
        return vesi, peers

    return tournament


async def play_round(players, peers):
    await settle(peers)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(play_together, peers, in_phase("over"))
        for player in players:
            await player.until(lambda player=player: player.view and player.view.phase != "over")
            nursery.start_soon(player.play_to, "over")
    await trio.sleep(1)


async def test_from_the_lobby_to_the_places_with_enter_alone(autojump_clock, tournament, arrive):
    vesi, peers = await tournament("rounds 2", "deals 1", others=3)
    ani = await arrive("Ани", language="bg", spoken=True)
    assert ani.page.options[ani.page.default].label == "Участвай в турнира „Vesi“"
    await ani.enter()
    await ani.sees("Vesi е домакин и ще започне играта.")
    assert "Vesi се записа." in ani.screen.splitlines()
    await vesi.enter()
    await vesi.sees("eal 1 of 1 · round 1 of 2")
    await play_round([vesi, ani], peers)
    assert any(line.startswith("В този кръг играеш с") for line in ani.told)

    mine = vesi.view.scores[0][vesi.view.seat]
    await vesi.sees("Points with your cards in round 1:")
    assert f"You {mine}" in vesi.screen and "rematch" not in vesi.screen.lower()
    assert vesi.page.clock.text.endswith(("0:30", "0:29"))
    assert "Your place:" in vesi.screen
    await ani.do("финал")
    assert ani.told[-1] == "Само домакинът може да направи това."
    await vesi.enter()
    await vesi.sees("Waiting for 4 people")
    assert vesi.page.options[-1].label == "Begin without waiting"
    await say_ready(peers)
    await vesi.sees("Waiting for Ани")
    await ani.sees("Следващият кръг започва след 10 секунди.")
    await play_round([vesi, ani], peers)

    await vesi.sees("The tournament is over")
    final = news(peers[0])["standings"]
    lines = [line.split() for line in vesi.screen.splitlines()]
    for row in final:
        score = f"{row['score']:+.2f}" if row["score"] else "0.00"
        assert [f"{row['place']}.", row["name"], score, "2"] in lines
    (place,) = [row["place"] for row in final if row["name"] == "Vesi"]
    await vesi.do("leave", "history")
    assert "a round of a tournament" in vesi.screen
    vesi.click(f"Tournament “Vesi” · place {place} of 5")
    await vesi.sees("Points with your cards in round 2:")


async def test_the_form_says_how_long_it_takes_and_fits_the_rounds_to_the_time(
    autojump_clock, serve, network, arrive
):
    server = network.attach(await serve())
    vesi = await arrive()
    await vesi.do("tournament")
    assert "about 39 minutes" in vesi.screen and "Back" in vesi.screen
    await vesi.do("deals 2", "minutes 60", "clock no", "bots easy", "jack yes", "name Обяд")
    assert "about 54 minutes" in vesi.screen
    await vesi.enter()
    await vesi.sees("Entered (1): Vesi")
    (made,) = (await server.player("Bo")).lobby["tournaments"]
    assert [made[key] for key in ("name", "rounds", "deals", "clock", "bots")] == [
        "Обяд",
        6,
        2,
        None,
        "easy",
    ]
    assert made["rules"]["jack_of_diamonds"]
    await vesi.do("start")
    await vesi.sees("at least two people")
    await vesi.do("leave")
    await vesi.sees("Host a tournament")


async def test_while_other_tables_play_there_is_no_review(autojump_clock, tournament):
    vesi, peers = await tournament("deals 1", "clock no")
    await vesi.do("start", "help")
    assert "1000" not in vesi.screen
    await vesi.do("back", "table")
    assert "1000" not in vesi.screen
    await vesi.do("back")
    await settle(peers)
    await play_round([vesi], [peer for peer in peers if peer.view["table"] == vesi.view.table])
    await vesi.sees("Waiting for 1 table to finish")
    await vesi.do("review")
    await vesi.sees("once every table has played it")
    await vesi.do("standings")
    await vesi.sees("Results come when")
    await play_round([], peers)
    await vesi.sees("Lower is better")
    await vesi.do("final", "final")
    await vesi.sees("The tournament is over")


async def test_a_latecomer_waits_and_whoever_steps_out_can_go_back(
    autojump_clock, tournament, arrive, network
):
    vesi, peers = await tournament("deals 1", "clock no")
    await vesi.do("start", "lobby")
    await vesi.sees("A bot plays your cards meanwhile.")
    await vesi.enter()
    await vesi.until(lambda: vesi.view)
    await vesi.do("leave", "leave")
    vesi.click("Go back to Vesi")
    await vesi.until(lambda: vesi.view)

    late = await arrive("Late")
    await late.enter()
    await late.sees("You play from the next round.")
    await play_round([vesi], peers)
    await late.sees("Lower is better")
    network.cut.add(vesi)
    await trio.sleep(40)
    await say_ready(peers)
    await late.sees("round 2 of 3")
    assert late.page.felt
    network.cut.clear()
    await vesi.sees("eal 1 of 1 · round 2 of 3")


@pytest.mark.parametrize("way", ["lobby", "quit", "closing the window"])
async def test_stepping_away_between_rounds_is_not_leaving(autojump_clock, tournament, way):
    vesi, peers = await tournament("deals 1", "clock no")
    await vesi.do("start")
    await play_round([vesi], peers)
    if way == "closing the window":
        vesi.input_ended.set()
    else:
        vesi.type(way)
    if way == "quit":
        await vesi.sees("The tournament is not over yet.")
        await vesi.enter()
    await (vesi.sees("Back to my table") if way == "lobby" else vesi.has_quit())
    await settle(peers)
    assert news(peers[0])["entrants"] == 5


async def test_whoever_quits_before_it_begins_is_no_longer_in_it(autojump_clock, tournament):
    vesi, peers = await tournament()
    vesi.type("quit")
    await vesi.has_quit()
    await settle(peers)
    assert news(peers[0])["entrants"] == 4


@pytest.mark.parametrize(("deals", "is_explained"), [(2, True), (4, False)])
async def test_only_too_few_deals_are_given_as_the_cause_of_having_no_place(
    autojump_clock, tournament, deals, is_explained
):
    """Someone who has played them all and has no place was banned."""
    vesi, _ = await tournament("rounds 2", "deals 2")
    placed = Rank(player="a", name="Ani", score=0.0, deals=4, place=1)
    unplaced = Rank(player="b", name="Bo", score=0.0, deals=deals)
    news = replace(vesi.ui.session.tournament, round=2, played=2)
    news = replace(news, standings=(placed, unplaced))
    note = results.standings(vesi.t, news, "a", whole=True)[-1].text
    assert ("more than half" in note) == is_explained


async def test_a_long_list_is_cut_to_its_top_and_me(autojump_clock, tournament):
    vesi, peers = await tournament("rounds 1", "deals 1", "bots easy", others=17)
    await vesi.do("start")
    await play_round([vesi], peers)
    (grid,) = [block for block in vesi.page.blocks if hasattr(block, "rows")]
    assert len(grid.rows) == 9 and grid.rows[grid.strong_row][0].endswith("Vesi")
    mine = vesi.view.scores[0][vesi.view.seat]
    assert f"Deal 1: you {mine}, best " in vesi.page.blocks[-1].text
    await vesi.do("standings")
    assert [len(block.rows) for block in vesi.page.blocks if hasattr(block, "rows")] == [18]
    assert f"You {mine}" in vesi.page.blocks[-1].text


async def test_the_waiting_room_says_what_is_so_and_a_no_show_is_struck_off(
    autojump_clock, tournament
):
    vesi, _ = await tournament(others=0)
    assert "Begin" not in vesi.screen
    await vesi.do("start")
    await vesi.sees("at least two people")
    second = await tournament.server.player("Late")
    await second.do("enter", tournament=second.lobby["tournaments"][0]["id"])
    await vesi.sees("There are enough of you", patience=1)
    await second.close()
    await vesi.sees("Late (away)")
    vesi.click("Strike off a no-show")
    await vesi.sees("Late leaves the tournament")
    vesi.click("Yes, strike off")
    await vesi.sees("Entered (1)")


async def test_the_role_of_host_is_news_only_once_its_holder_has_left(
    autojump_clock, tournament, arrive, network
):
    vesi, _ = await tournament(others=0)
    ani = await arrive("Ani")
    await ani.enter()
    network.cut.add(vesi)
    await ani.sees("Vesi (away)")
    network.cut.clear()
    await ani.sees("Entered (2): Vesi, Ani")
    assert "You now host" not in ani.screen
    await trio.sleep(1)
    await vesi.do("leave")
    await ani.sees("You now host")


async def test_after_a_restart_it_waits_and_its_host_can_go_on(autojump_clock, tournament, network):
    vesi, _ = await tournament()
    await vesi.do("start")
    network.unplug()
    await tournament.server.stop()
    network.attach(await tournament.server.start())
    await vesi.sees("The clocks wait until most entrants are back.")
    await trio.sleep(600)
    assert (vesi.view.deal, vesi.view.passed) == (1, ())
    vesi.click("Go on without waiting")
    await vesi.until(lambda: vesi.view.passed, patience=60)


async def test_the_lobby_lists_a_last_round_with_its_standings(autojump_clock, tournament, arrive):
    vesi, peers = await tournament("rounds 2", "deals 1", "clock no")
    await vesi.do("start")
    await play_round([vesi], peers)
    first = vesi.view.scores[0][vesi.view.seat]
    await vesi.do("leave", "leave")
    await vesi.sees("round 1 of 2")
    assert "finished" not in vesi.screen
    vesi.click("Go back to")
    await vesi.sees("Next round")
    await vesi.do("next")
    await say_ready(peers)
    await vesi.sees("eal 1 of 1 · round 2 of 2")

    onlooker = await arrive("Rada")
    onlooker.click("Standings of the tournament “Vesi”")
    await onlooker.sees("Lower is better")
    await play_round([vesi], peers)
    await onlooker.until(lambda: getattr(onlooker.page.blocks[0], "names_winner", False))
    await vesi.do("standings")
    await vesi.sees("Points with your cards in round 2:")
    vesi.click("Round 1")
    await vesi.sees("Points with your cards in round 1:")
    assert f"You {first}" in vesi.screen


async def test_a_waiting_table_comes_before_a_tournament(autojump_clock, tournament, arrive):
    await tournament(others=0)
    await (await arrive("Ivan")).do("new", "ok")
    me = await arrive("Rada")
    await me.enter()
    await me.sees("Ivan is the host")


async def test_the_longest_name_leaves_room_for_the_scores(autojump_clock, tournament, arrive):
    vesi, peers = await tournament("rounds 1", "deals 1", others=3)
    wide = await arrive("W" * 24)
    await wide.enter()
    await vesi.sees("Entered (5)")
    await vesi.do("start")
    await play_round([vesi, wide], peers)
    await vesi.do("standings")
    vesi.size = (46, 19)
    assert re.search(r"W{10}.* [-+]?\d+\.\d\d +1\b", vesi.screen)


async def test_the_minutes_stop_at_each_end_and_reach_the_most_rounds(
    autojump_clock, serve, network, arrive
):
    network.attach(await serve())
    me = await arrive()
    await me.do("tournament")
    for by, rounds in ((-1, "1"), (1, "20")):
        for _ in range(25):
            me.page.options[3].turn(by)
        assert me.page.options[1].value == rounds
