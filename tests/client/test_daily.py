"""The deals of the day, as players see them."""

import trio

from donka_client.ui.page import Grid, Text
from tests.server.test_daily import midnight  # noqa: F401


def results(player):
    (grid,) = [block for block in player.page.blocks if isinstance(block, Grid)]
    return {name: total for name, *_, total in grid.rows}


async def test_two_players_through_a_break_a_restart_and_midnight(
    autojump_clock,
    serve,
    network,
    arrive,
    midnight,  # noqa: F811
):
    server = network.attach(await serve())
    vesi, ani = await arrive("Vesi"), await arrive("Ани", language="bg", spoken=True)
    vesi.click("Deals of the day")
    await vesi.sees("eal 1 of 4")
    await vesi.play_to("over")
    points = vesi.view.totals[0]
    await vesi.sees("The best bot took")
    (line,) = [b.text for b in vesi.page.blocks if isinstance(b, Text) and b.is_copyable]
    assert line.startswith(f"Donka 2030-12-31: {points} point")
    await ani.sees("Днес играха: Vesi")

    await ani.do("днес")
    await ani.play_until(lambda: ani.view.deal == 2 and ani.view.legal)
    hand = ani.view.hand
    await ani.do("напусни")
    network.unplug()
    await server.stop()
    network.attach(await server.start())
    await ani.sees("Връзката е възстановена")
    await ani.do("днес")
    assert ani.view.hand == hand
    await ani.play_to("over")
    await ani.sees("Твоето място: 1 от 2.")

    await trio.sleep(10)
    await vesi.do("leave")
    await vesi.do("daily")
    assert results(vesi).keys() == {"You", "Ани", "Best bot"}
    assert results(vesi)["You"] == results(vesi)["Ани"] == str(points)
    await vesi.do("review 2")
    await vesi.sees("Whose play?")
    await vesi.do("back", "back")

    midnight()
    await vesi.do("daily")
    await vesi.play_to("over")
    await vesi.sees("2 days in a row!")


async def test_a_try_that_ends_after_midnight_leads_to_the_new_day(
    autojump_clock,
    sit_down,
    midnight,  # noqa: F811
):
    me = await sit_down()
    hand = me.view.hand
    await me.do("daily")
    midnight()
    await me.play_to("over")
    await me.sees("That day is over")
    await me.do("daily")
    assert (me.view.day, me.view.deal) == ("2031-01-01", 1)
    await me.do("leave")
    assert me.view.hand == hand
