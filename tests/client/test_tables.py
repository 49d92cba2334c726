"""The start screen, the lobby, the form, and who sits where."""

import re
from dataclasses import replace

import pytest
import trio

from donka_client.net.address import Address
from donka_client.text import commands
from donka_client.ui.page import Grid
from donka_protocol.rules import Rules
from tests.client.test_scripts import run
from tests.support.positions import MOON


async def test_the_start_screen_keeps_looking_and_chooses_the_first_server(
    autojump_clock, serve, network, arrive
):
    me = await arrive(None, to=None)
    await me.sees("check their firewall, macOS's Local Network permission")
    assert "guest Wi-Fi" in " ".join(me.screen.split())
    network.attach(await serve(name="Kitchen"), announce=True)
    await me.sees("► 1 Join Kitchen", patience=1)
    await me.enter()
    await me.sees("What is your name?")
    await me.do("език")
    await me.sees("Как се казваш?")
    await me.do("Веси")
    await me.sees("Kitchen · Фоайе")
    assert (me.settings.now.name, me.settings.now.language) == ("Веси", "bg")


async def test_the_first_name_offered_is_the_logins(autojump_clock, serve, network, arrive):
    network.attach(await serve())
    me = await arrive(None, login="rada")
    await me.do("x" * 200)
    assert "1 to 24 characters" in me.screen
    me.controls.escape()
    await me.enter()
    await me.sees("Lobby")
    assert me.page.corner == "rada"


async def test_a_server_used_before_is_listed_without_multicast(
    autojump_clock, serve, network, arrive
):
    network.attach(await serve(name="Kitchen"))
    me = await arrive(to=None)
    await me.do("address", "10.0.0.7")
    await me.sees("Cannot reach a server at 10.0.0.7")
    await me.do("10.0.0.1")
    await me.sees("Lobby")
    await me.do("home")
    await me.sees("Join Kitchen", patience=1)


async def test_a_server_with_a_vpn_address_first_is_listed_once(
    autojump_clock, serve, network, arrive
):
    server = await serve(name="Kitchen")
    network.announced.append(Address("10.8.0.1"))
    network.attach(server, announce=True)
    network.attach(server, "10.0.1.1", announce=True)
    me = await arrive(to=None)
    await trio.sleep(10)
    assert me.screen.count("Kitchen") == 1
    await me.enter()
    await me.sees("Lobby")


async def test_a_killed_server_is_not_offered(autojump_clock, serve, network, arrive):
    network.attach(await serve(name="Kitchen"), announce=True)
    me = await arrive(to=None)
    await me.sees("Kitchen")
    network.unplug()
    await me.until(lambda: "Kitchen" not in me.screen, patience=6)


async def test_a_password_is_asked_for_once(autojump_clock, serve, network, arrive):
    network.attach(await serve(password="тайна"))
    me = await arrive()
    await trio.sleep(100)
    me.type("guess")
    await me.sees("That password is wrong")
    me.type("тайна")
    await me.sees("Lobby")
    await me.do("quit")
    await me.has_quit()
    assert "Lobby" in (await arrive(home=me.home)).screen


async def test_a_half_typed_password_is_never_shown(autojump_clock, serve, network, arrive):
    network.attach(await serve(password="sesame"), announce=True)
    me = await arrive(to=None)
    await me.sees("password")
    await me.do("1")
    me.line.insert("sesa")
    me.click("Back")
    await me.sees("Play alone")
    assert me.line.text == ""


async def test_the_lobby_names_people_and_rules_and_enter_joins(autojump_clock, sit_down, arrive):
    host = await sit_down(form=["jack yes", "bots hard", "name Lunch"], start=False)
    await arrive("Rada")
    me = await arrive("Ivan")
    for text in ("not yet seated: Rada", "Join Lunch", "level 8 (Lion) bots", "J♦ counts -10"):
        await me.sees(text)
    await me.enter()
    await me.sees("Vesi is the host")
    await host.sees("Start with 2 bots")


async def test_the_form_sets_everything_and_the_host_can_change_it(autojump_clock, sit_down):
    form = ["seat 3", "bots easy", "hints yes", "latecomers no", "target 42", "passing no"]
    form += ["queen yes", "first yes", "jack yes", "moon subtract"]
    host, guest = await sit_down("Vesi", "Ivan", form=form, start=False)
    rules, view = Rules(42, False, True, True, True, "subtract"), host.view
    assert (view.seat, view.bots, view.hints, view.latecomers) == (2, "easy", True, False)
    assert view.rules == rules

    await guest.do("change")
    assert "Only the host" in guest.screen
    await host.do("change", "target 0")
    assert "from 1 to 1000" in host.screen
    host.click("◄ 42")
    host.click("Save")
    await guest.until(lambda: guest.view.rules == replace(rules, target=25))


async def test_a_table_is_not_listed_until_its_form_is_accepted(
    autojump_clock, serve, network, arrive
):
    network.attach(await serve())
    host, guest = await arrive("Vesi"), await arrive("Ivan")
    await host.do("new", "back", "new", "target 30")
    await trio.sleep(5)
    assert "There are no tables yet" in guest.screen
    host.type("ok")
    host.type("ok")
    assert host.page.title == "Make a table", "the lobby must not flash by"
    await guest.sees("game to 30")
    await host.sees("Start with 3 bots")
    assert guest.screen.count("Join Vesi") == 1 and host.ui.notice is None


async def test_a_form_whose_seat_was_taken_meanwhile_stays_open(autojump_clock, sit_down):
    host, guest = await sit_down("Vesi", "Ivan", start=False)
    await host.do("change", "target 30", "seat 2", "ok")
    assert "That seat is taken" in host.screen
    await host.do("seat 3", "ok")
    await guest.sees("game to 30")
    assert "Save" not in host.screen


async def test_an_unknown_table_leaves_me_in_the_lobby(autojump_clock, serve, network, arrive):
    network.attach(await serve())
    me = await arrive(table="zz9")
    assert "There is no such table" in me.screen
    assert "Lobby" in me.screen


async def test_when_the_host_shuts_the_laptop_another_can_start(autojump_clock, sit_down, network):
    host, guest = await sit_down("Vesi", "Ivan", start=False)
    network.cut.add(host)
    await guest.sees("Start with")
    await guest.enter()
    await guest.sees("Choose three cards")


async def test_a_latecomer_watches_the_deal_and_has_a_bots_seat_from_the_next(
    autojump_clock, sit_down, arrive
):
    host = await sit_down()
    me = await arrive("Ivan")
    me.click("Join Vesi")
    await me.sees("This game is under way")
    await me.enter()
    await me.until(lambda: me.view)
    assert not me.view.joining, "Enter only watches"
    await me.do("leave", host.view.table)
    me.click("Take a seat")
    await me.sees("You watch this deal, and play from the next.")
    await host.sees("Playing from the next")
    assert me.hand.cards == () and not me.page.offers
    await host.play_until(lambda: host.view.deal == 2)
    await host.sees("Ivan sat down")
    await me.until(lambda: me.view.hand)


async def test_the_host_calls_the_last_deal(autojump_clock, sit_down):
    me = await sit_down()
    await me.do("final")
    await me.sees("you cannot gain rating by it")
    await me.enter()
    await me.sees("The host called the last deal")
    await me.play_to("over")
    assert max(me.view.totals) < 100


async def test_quitting_mid_game_asks_about_the_seat(autojump_clock, sit_down, arrive):
    keeper, giver, stayer = await sit_down("Vesi", "Ivan", "Rada")
    hand = keeper.view.hand
    for player, answer in (
        (stayer, "Stay"),
        (keeper, "Keep my seat"),
        (giver, "Give my seat to a bot"),
    ):
        await player.do("quit")
        player.click(answer)
    await stayer.sees("Vesi is away")
    await stayer.sees("Ivan left the table")
    await keeper.has_quit()
    assert "Your game is saved" in keeper.ending.words
    assert (await arrive(home=keeper.home)).view.hand == hand


async def test_ctrl_c_twice_quits_and_keeps_the_seat(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan")
    me.controls.perform(commands.QUIT)
    me.controls.perform(commands.QUIT)
    await me.has_quit()
    await other.sees("Vesi is away")


async def test_quitting_a_finished_game_leaves_the_table(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan", form=["target 1"])
    async with trio.open_nursery() as nursery:
        nursery.start_soon(me.play_to, "over")
        nursery.start_soon(other.play_to, "over")
    me.type("quit")
    await me.has_quit()
    await other.sees("Vesi left the table")
    (sheet,) = [block for block in other.page.blocks if isinstance(block, Grid)]
    assert "Vesi" in sheet.header, "the sheet still names who played"


async def test_yesterdays_game_and_a_new_one_are_both_offered(autojump_clock, sit_down, arrive):
    me = await sit_down()
    table, hand = me.view.table, me.view.hand
    await me.do("quit", "quit")
    await me.has_quit()
    await trio.sleep(3600)
    me = await arrive(home=me.home)
    await me.sees("You have an unfinished game here")
    me.click("play another")
    await me.sees("Lobby")
    await me.do("new", "ok", "start")
    assert me.view.table != table
    await me.do("lobby", f"join {table}")
    assert me.view.hand == hand


async def test_a_bot_for_the_only_person_stops_at_the_sheet(autojump_clock, sit_down):
    me = await sit_down()
    await me.do("away")
    await trio.sleep(600)
    assert me.page.title == "Score after deal 1"
    await me.enter()
    await me.sees("► Next deal")


async def test_a_player_who_walks_away_can_be_stood_in_for_and_return(autojump_clock, sit_down):
    me, idler = await sit_down("Vesi", "Ivan")
    await me.do(me.t.cards(me.view.hand[:3]), "bot ivan")
    assert "too soon" in me.screen
    me.controls.sideways(1)
    assert "Waiting for Ivan" in me.screen
    await me.sees("Nudge Ivan", patience=46)
    await trio.sleep(600)
    assert "Let a bot play" not in me.screen and idler.bells == 1, "nobody has nudged yet"
    me.click("Nudge Ivan")
    await me.sees("Let a bot play for Ivan", patience=61)
    me.click("Let a bot play for Ivan")
    await idler.sees("A bot plays for you")
    await idler.do("resume")
    await me.until(lambda: not me.view.players[1].stand_in)


@pytest.mark.parametrize("cause", ["their link", "a restart"])
async def test_someone_just_back_is_not_yet_overdue(autojump_clock, sit_down, network, cause):
    me, other = await sit_down("Vesi", "Ivan", server={"grace": 300})
    await me.do(me.t.cards(me.view.hand[:3]), "nudge")
    await me.sees("Let a bot play for Ivan", patience=301)
    if cause == "their link":
        network.cut.add(other)
        await me.sees("Ivan is away")
        network.cut.clear()
    else:
        network.unplug()
        await sit_down.server.stop()
        network.attach(await sit_down.server.start())
    await trio.sleep(60)
    assert me.view.players[1].connected
    assert "Let a bot play for Ivan" not in me.screen
    await me.do("nudge")
    await me.sees("Let a bot play for Ivan", patience=301)


async def test_the_menu_reaches_everything_by_mouse(autojump_clock, sit_down):
    me = await sit_down()
    me.click("Esc menu")
    me.click("Settings")
    me.click("Deck")
    me.click("Speed")
    assert (me.settings.now.four_colours, me.settings.now.speed) == (True, "slow")
    me.click("Language")
    me.click("Назад")
    assert "Избери три карти" in me.screen


async def test_the_end_of_a_game_names_its_own_winner_and_every_place(
    autojump_clock, sit_down, arrive
):
    moon_for_boris = (MOON[1], MOON[0], *MOON[2:])
    me = await sit_down(form=["target 1", "passing no"], server={"deals": [moon_for_boris]})
    await me.play_to("over")
    late = await arrive("Rada")
    await late.do(f"join {me.view.table}")
    await late.sees("Boris won the game with 0 points! 2nd: Vesi, Mira and Ivo.")
    assert late.view.seat == late.view.winner


def test_unfinished_games_alone_are_told_apart_by_date_deal_and_score(tmp_path):
    _, output, _ = run(tmp_path, "--solo", "--name", "Vesi", script=b"new\n\nlobby\n")
    date = r"\d{4}-\d\d-\d\d \d\d:\d\d"
    assert len(re.findall(rf"game of {date} \(join\): \w+, deal 1. Vesi 0, Boris", output)) == 2
