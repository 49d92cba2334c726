"""What a player finds after a dropped link, a restart or a stale link."""

import time
from functools import partial

import pytest
import trio

from donka_protocol import requests


async def restart(server, network):
    network.unplug()
    await server.stop()
    network.attach(await server.start())


async def drop(player, network, seen_by):
    network.cut.add(player)
    await seen_by.until(lambda: not all(each.connected for each in seen_by.view.players if each))


def chat_of(player):
    return [news.text for news in player.ui.feed if news.kind == "chat"]


async def test_the_chat_is_all_there_and_each_line_once(autojump_clock, sit_down, network, arrive):
    me, other = await sit_down("Vesi", "Ivan")
    await other.do("say ha", "say ha")
    await drop(me, network, seen_by=other)
    await other.do("say ha", "say still there?")
    network.cut.clear()
    await me.sees("still there?")
    said = ["Ivan: ha"] * 3 + ["Ivan: still there?"]
    assert chat_of(me) == said
    await me.do("quit", "quit")
    await me.has_quit()
    again = await arrive(home=me.home)
    await again.sees("still there?")
    assert chat_of(again) == said


async def test_one_line_says_that_a_bot_played(autojump_clock, sit_down, network):
    me, other = await sit_down("Vesi", "Ivan")
    await drop(me, network, seen_by=other)
    await other.play_until(lambda: len(other.view.tricks) == 2)
    network.cut.clear()
    await me.sees("While you were away, a bot made")
    assert sum("While you were away" in line for line in me.told) == 1


async def test_one_line_says_that_my_seat_was_freed(autojump_clock, sit_down, network):
    host, me = await sit_down("Vesi", "Ivan")
    await drop(me, network, seen_by=host)
    await host.do("remove ivan", "remove")
    network.cut.clear()
    await me.sees("Lobby")
    await me.sees("The host freed your seat at Vesi.", patience=1)


async def test_a_yes_to_a_rematch_outlasts_a_locked_phone(autojump_clock, sit_down, network):
    me, other = await sit_down("Vesi", "Ivan", form=["target 1"])
    async with trio.open_nursery() as nursery:
        nursery.start_soon(me.play_to, "over")
        nursery.start_soon(other.play_to, "over")
    await me.do("rematch")
    await drop(me, network, seen_by=other)
    await other.do("rematch")
    network.cut.clear()
    await me.sees("Choose three cards")


async def test_a_link_to_a_table_that_has_gone_leaves_me_at_mine(autojump_clock, sit_down, arrive):
    me, _ = await sit_down("Vesi", "Ivan")
    hand = me.view.hand
    await me.do("quit", "quit")
    await me.has_quit()
    me = await arrive(home=me.home, table="zz9")
    assert "There is no such table" in me.screen and me.view.hand == hand


async def test_a_link_to_a_full_table_leaves_me_at_mine(autojump_clock, sit_down, arrive):
    me, _ = await sit_down("Vesi", "Ivan")
    hand, rada = me.view.hand, await arrive("Rada")
    await rada.do("new", "latecomers no", "ok", "start")
    await me.do("quit", "quit")
    await me.has_quit()
    me = await arrive(home=me.home, table=rada.view.table)
    assert "no free seat" in me.screen and me.view.hand == hand


async def test_a_half_filled_form_outlasts_the_server(autojump_clock, serve, network, arrive):
    server = network.attach(await serve())
    me = await arrive()
    await me.do("new", "bots 7", "jack yes")
    await restart(server, network)
    await me.sees("Connected again")
    assert "Bear (7)" in me.screen and "omnibus" in me.screen
    await me.do("ok")
    assert (me.view.level, me.view.rules.jack_of_diamonds) == (7, True)


async def test_a_spectator_is_told_why_the_table_went(autojump_clock, sit_down, arrive):
    host, watcher = await sit_down(), await arrive("Rada")
    await watcher.do("watch")
    await host.do("leave", "give")
    await watcher.sees("The table Vesi has closed")


async def test_i_am_asked_before_a_retry_and_called_back_from_it(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan")
    async with trio.open_nursery() as nursery:
        nursery.start_soon(me.play_to, "scored")
        nursery.start_soon(other.play_to, "scored")
    table, scene = me.view.table, me.ui.top
    retry = partial(scene.context.navigation.step_aside, requests.Retry(me.view.game, 1))
    me.ui.spawn(retry)
    await me.sees("You are at a table with Ivan.")
    await me.enter()
    await me.settled()
    assert me.view.table == table
    me.ui.spawn(retry)
    await me.sees("Step away for a moment")
    await me.do("ok")
    await me.sees("practice")
    await other.do("next")
    await me.sees("They are waiting for you at Vesi.")
    await me.do("resume")
    assert me.view.table == table and not me.page.offers


@pytest.mark.parametrize("way_in", ["watch", "join"])
@pytest.mark.parametrize("break_", ["link", "restart"])
async def test_a_spectator_and_a_latecomer_come_back_to_the_table(
    autojump_clock, sit_down, arrive, network, way_in, break_
):
    host, me = await sit_down(), await arrive("Rada")
    await me.do(f"{way_in} {host.view.table}")
    if break_ == "link":
        network.cut.add(me)
        await trio.sleep(40)
        network.cut.clear()
    else:
        await restart(sit_down.server, network)
    await trio.sleep(30)
    assert me.view and "has closed" not in me.screen
    await host.play_until(lambda: host.view.deal == 2)
    await me.until(lambda: me.view.deal == 2)
    assert bool(me.view.hand) == (way_in == "join")


@pytest.mark.parametrize(("hours", "title"), [(1, "Game over"), (20, "Lobby")])
async def test_last_nights_result_does_not_hide_tonights_table(
    autojump_clock, sit_down, arrive, monkeypatch, hours, title
):
    me = await sit_down(form=["target 1"])
    await me.play_to("over")
    me.client.stop()
    await me.has_quit()
    later = time.time() + hours * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    me = await arrive(home=me.home)
    assert me.page.title.endswith(title)
