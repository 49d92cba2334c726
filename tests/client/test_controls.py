"""What keys and the mouse do on the full screen."""

import re
from datetime import date

import pytest
import trio

from donka_client.scenes.invitation import Invitation, WaysIn
from donka_client.screen.escape_sequences import Mouse
from donka_client.text import commands
from donka_client.ui.dialogs import choose
from donka_client.ui.page import QrCode
from tests.client.player import cell_at
from tests.support.positions import hands


async def test_the_key_bar_offers_only_what_works_now(autojump_clock, sit_down):
    me, other = await sit_down(
        "Vesi", "Ivan", form=["passing no"], server={"deals": [hands("2C", "3C")]}
    )
    await me.sees("Enter play")
    assert "Enter" not in other.screen and "hint" not in other.screen
    await me.do("2c")
    await other.sees("Enter play")
    assert "Enter" not in me.screen


async def test_a_number_typed_on_a_field_of_numbers_is_its_value(autojump_clock, sit_down):
    me = await sit_down(start=False)
    await me.do("change", "more")
    while not re.search(r"►.*Play to", me.screen):
        me.controls.vertical(1)
    await me.do("30")
    assert re.search("Play to +◄ 30 ►", me.screen)


async def test_a_held_enter_plays_one_card(autojump_clock, sit_down):
    deal = hands("AC AD AS", "2C", "3C", "4C")
    me = await sit_down(form=["passing no"], server={"deals": [deal]})
    await me.on_turn()
    await me.enter()
    for pause in (0.5, *[0.03] * 33):
        await trio.sleep(pause)
        me.controls.enter()
    await me.settled()
    assert len(me.view.hand) == 12 and me.view.legal
    await me.enter()
    await me.until(lambda: len(me.view.hand) == 11)


async def test_a_password_can_be_shown_and_a_stray_space_is_named(
    autojump_clock, serve, network, arrive
):
    network.attach(await serve(password="sesame"))
    me = await arrive()
    me.controls.type("sesame ")
    assert "*******" in me.screen and "sesame" not in me.screen
    me.controls.tab()
    assert "sesame" in me.screen
    me.controls.enter()
    await me.sees("It has a space at one end")
    await me.do("sesame")
    await me.sees("Lobby")


@pytest.mark.parametrize("days", [0, 9])
async def test_the_start_screen_begins_with_a_hosted_game(autojump_clock, arrive, days):
    me = await arrive(to=None, hosted_game=date.today().toordinal() - days)
    await me.sees("► 1 Go on with the saved game")


@pytest.mark.parametrize(
    ("typed", "level"), [("c", None), ("с", None), ("ca", 4), ("cat", 4), ("1", 1), ("h", 8)]
)
async def test_a_beginning_that_fits_several_choices_is_refused(
    autojump_clock, sit_down, typed, level
):
    me = await sit_down(start=False)
    await me.do("change", "bots 5", f"bots {typed}")
    assert bool(me.ui.notice and "Chick (1), Bunny (2)" in me.ui.notice.text) == (level is None)
    await me.do("ok")
    assert me.view.level == (level or 5)


async def test_a_name_can_be_typed_on_its_row(autojump_clock, arrive):
    me = await arrive(to=None)
    await me.sees("Play alone")
    while not re.search("►.*Name", me.screen):
        me.controls.vertical(1)
    await me.do("Ivan Petrov")
    assert me.settings.now.name == "Ivan Petrov"


@pytest.mark.parametrize(("pause", "answers"), [(0.1, 1), (0.5, 2)])
async def test_a_double_click_does_not_reach_the_next_page(
    autojump_clock, sit_down, pause, answers
):
    me, given = await sit_down(), []

    async def ask_twice():
        for command in (commands.REMATCH, commands.COSTLIEST):
            given.append(await choose(me.ui, "", [], command))

    me.ui.spawn(ask_twice)
    await me.sees("Rematch")
    x, y, _ = cell_at(me, "Rematch")
    for _ in range(2):
        me.stage.paint(me.page, *me.size)
        for act in ("press", "release"):
            me.stage.take_mouse(Mouse(act, x, y))
        await trio.sleep(pause)
    assert len(given) == answers


async def test_a_host_can_step_through_their_addresses(autojump_clock, sit_down):
    me, urls = await sit_down(), ["http://10.8.0.2:7653/", "http://192.168.1.5:7653/"]
    session = me.ui.session
    Invitation(me.ui, session, lambda: WaysIn(urls)).show()
    for url in (*urls, urls[0]):
        assert QrCode(f"{url}?join={me.view.table}") in me.page.blocks
        me.controls.sideways(1)
