"""Duels, as players see them."""

import pytest
import trio

from donka_client.ui.page import Grid, Text
from tests.client.phone import Phone
from tests.client.test_coming_back import restart


@pytest.fixture
async def server(serve, network):
    return network.attach(await serve())


def grid(player):
    return next(block for block in player.page.blocks if isinstance(block, Grid))


async def test_a_terminal_and_a_phone_play_a_duel_through_a_restart(
    autojump_clock, server, network, arrive, nursery
):
    vesi, phone = await arrive("Vesi"), Phone()
    nursery.start_soon(phone.run, "Rada", network)
    await vesi.sees("Challenge to a duel")
    vesi.click("Challenge to a duel")
    await vesi.sees("Challenge Rada")
    await vesi.do("deals 2", "bots 2")
    vesi.click("Challenge Rada")
    await vesi.sees("Waiting for an answer from Rada")
    await phone.tap("Accept the duel with Vesi")
    await vesi.sees("eal 1 of 2 · duel")
    await phone.until(lambda: phone.page["felt"])
    hand = vesi.view.hand
    assert set(phone.page["felt"]["hand"]["cards"]) == set(hand)

    await vesi.do(vesi.t.cards(hand[-3:]))
    await restart(server, network)
    await trio.sleep(30)
    await vesi.play_to("over")
    await vesi.sees("Waiting for Rada, who has played 0 of 2 deals")
    await phone.play_until("The duel is over")
    await vesi.sees("The duel is over")
    header, (*_, (_, mine, theirs)) = grid(vesi).header, grid(vesi).rows
    assert header == ("", "You", "Rada") and int(mine) == vesi.view.totals[vesi.view.seat]
    headline, first, *_ = (each.text for each in vesi.page.blocks if isinstance(each, Text))
    expected = "You win" if int(mine) < int(theirs) else "shared" if mine == theirs else "Rada wins"
    assert expected in headline
    assert first.startswith("Deal 1, the pass: you chose") and vesi.t.card(hand[-1]) in first

    await vesi.do("review 2")
    assert [each.label.split(":")[0] for each in vesi.page.options[:2]] in (
        ["You", "Rada"],
        ["Rada", "You"],
    )
    await vesi.do("back", "leave", "history")
    vesi.click("Duel with Rada")
    await vesi.sees(first[:20])
    assert grid(vesi).rows[-1][1:] == (mine, theirs)
    await vesi.do("back", "back", "record")
    ahead, behind = int(mine) < int(theirs), int(mine) > int(theirs)
    assert grid(vesi).rows == [("Rada", "1", str(int(ahead)), str(int(behind)))]


async def test_whoever_was_away_is_told_with_whom_the_duel_was(
    autojump_clock, server, network, arrive
):
    vesi, rada = await arrive("Vesi"), await arrive("Rada")
    await vesi.sees("Rada")
    await vesi.do("duel rada", "deals 1", "bots 2", "ok")
    await rada.sees("challenges you")
    await rada.do("accept")
    await rada.sees("eal 1 of 1 · duel")
    await rada.play_to("over")
    network.cut.add(rada)
    network.reset(rada)
    await vesi.play_to("over")
    await vesi.sees("The duel is over")
    network.cut.clear()
    await rada.sees("The duel with Vesi is over.")


async def test_a_challenge_rings_once_and_can_be_declined_or_withdrawn(
    autojump_clock, server, arrive
):
    vesi, ani = await arrive("Vesi"), await arrive("Ани", language="bg", spoken=True)
    other = await arrive("Rada")
    await vesi.sees("Rada")
    await vesi.do("duel", "ok")
    assert "First choose whom" in vesi.screen
    await vesi.do("back", "duel ани", "ok")
    await ani.sees("Vesi те предизвиква на дуел.")
    await other.do("say hello")
    await trio.sleep(5)
    assert ani.bells == 1 and "uel with" not in other.screen
    await ani.do("откажи")
    await vesi.sees("Ани declined the duel.")
    assert "Lobby" in vesi.screen and not ani.ui.scenes[0].call()

    await vesi.do("duel rada", "ok")
    await other.sees("Accept the duel with Vesi")
    vesi.click("Leave the duel")
    await other.until(lambda: "Accept" not in other.screen)


async def test_at_most_three_are_challenged_and_it_begins_when_all_have_answered(
    autojump_clock, server, arrive
):
    vesi, bo, dan, eva, _ = [await arrive(name) for name in ("Vesi", "Bo", "Dan", "Eva", "Gero")]
    await vesi.sees("Gero")
    await vesi.do("duel", "bo", "dan", "eva", "gero")
    assert "three at most" in vesi.screen
    vesi.click("Challenge Bo, Dan and Eva")
    for player, answer in ((bo, "accept"), (dan, "decline")):
        await player.sees("challenges you")
        await player.do(answer)
    await bo.sees("Waiting for an answer from Eva")
    await bo.sees("Dan declined the duel.")
    await eva.do("accept")
    for player in (vesi, bo, eva):
        await player.sees("eal 1 of 4 · duel")
    assert len({player.view.table for player in (vesi, bo, eva)}) == 3
