"""Nothing is done behind a player's back, and what they typed stays theirs."""

import json
from dataclasses import replace

import pytest
import trio

from donka_client.ui.page import Text
from tests.client.phone import Phone
from tests.client.test_coming_back import restart
from tests.client.test_people import leave


def chat(player):
    return [news.text for news in player.ui.feed if news.kind == "chat"]


@pytest.fixture
def lobby(serve, network, arrive):
    async def lobby(*names, **options):
        lobby.server = network.attach(await serve())
        return [await arrive(name, **options) for name in names]

    return lobby


@pytest.mark.parametrize("lost", ["the line", "its echo", "its echo, and the server"])
async def test_a_line_on_a_dead_link_is_shown_as_unsent_and_said_once(
    autojump_clock, lobby, network, lost
):
    me, other = await lobby("Vesi", "Ivan")
    network.latency = 0.1
    me.type("say hello")
    if lost != "the line":
        await trio.sleep(0.05)
    network.cut.add(me)
    await me.sees("Vesi: hello (not sent yet)")
    assert len(chat(other)) == (lost != "the line")
    if "server" in lost:
        await restart(lobby.server, network)
    await other.do("say anyone?")
    network.cut.clear()
    await trio.sleep(40)
    assert chat(me) == chat(other) and chat(me).count("Vesi: hello") == 1
    assert "Ivan: anyone?" in chat(me)
    assert "Connected again." in me.told and "Connected again" not in me.screen


async def test_a_line_for_a_table_is_not_said_in_the_lobby(autojump_clock, sit_down, network):
    host, me = await sit_down("Vesi", "Ivan")
    network.cut.add(me)
    me.type("say I hold the queen")
    await host.do("remove ivan", "remove")
    network.cut.clear()
    await me.sees("Not sent: I hold the queen")
    await trio.sleep(5)
    assert chat(me) == chat(host) == []


async def test_a_new_name_is_told_once_shown_in_the_chat_and_does_not_undo_a_mute(
    autojump_clock, lobby, network
):
    me, ivan, rada = await lobby("Vesi", "Ivan", "Rada")
    await ivan.do("say hello")
    await me.do("mute ivan")
    await ivan.do("rename Ivo", "say again")
    await rada.sees("Ivo: again")
    assert chat(rada) == chat(ivan) == ["Ivo: hello", "Ivo: again"]
    assert rada.told.count("Ivan is now Ivo.") == 1
    await rada.do("rename Ivan", "say not him")
    await me.sees("Ivan: not him")
    assert chat(me) == ["Ivan: not him"]
    await me.do("unmute ivo")
    network.reset(me)
    await me.sees("Connected again")
    await trio.sleep(1)
    assert chat(me) == chat(rada)


async def test_someone_who_was_muted_by_name_stays_muted(autojump_clock, lobby, arrive, tmp_path):
    (ivan,) = await lobby("Ivan")
    (home := tmp_path / "old").mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "muted": ["ivan", "Bo"]}))
    me = await arrive(home=home)
    await ivan.do("say one", "rename Ivo", "say two")
    await me.sees("seated: Ivo")
    assert chat(me) == [] and me.settings.now.muted == ("Bo",)


async def test_a_draft_stays_with_its_player_and_its_field(autojump_clock, lobby):
    (me,) = await lobby("Vesi")
    me.controls.tab()
    me.controls.type("half a line")
    me.ui.enter("rename")
    await me.sees("What is your new name?")
    assert me.line.text == "" and not me.line.is_chat
    me.controls.type("Ves")
    me.ui.enter("back")
    await me.sees("Chat: half a line")
    me.ui.enter("switch Ivan")
    await me.until(lambda: me.page.corner == "Ivan")
    assert "half a line" not in me.screen and not me.line.is_chat


async def test_a_half_filled_form_does_not_open_for_the_next_player(autojump_clock, lobby):
    (me,) = await lobby("Vesi")
    await me.do("new", "target 30")
    me.type("switch Ivan")
    await me.sees("Ivan")
    await trio.sleep(1)
    assert len(me.ui.scenes) == 1 and me.page.corner == "Ivan"


async def test_a_changed_password_is_not_called_wrong(autojump_clock, serve, network, arrive):
    server = network.attach(await serve(password="old"))
    me = await arrive(password="old")
    await leave(me)
    server.config = replace(server.config, password="new")
    await restart(server, network)
    me = await arrive(home=me.home)
    assert "The password has changed." in me.screen
    await me.do("guess")
    await me.sees("That password is wrong.")


async def test_a_signed_out_device_whose_player_has_a_new_name_is_not_made_a_stranger(
    autojump_clock, lobby, arrive
):
    (desk,) = await lobby("Vesi")
    phone = await arrive("Vesi")
    await phone.do("ok")
    await phone.sees("Your code")
    code = next(b.text for b in phone.page.blocks if isinstance(b, Text) and b.is_headline)
    await desk.sees("Let Vesi in?")
    desk.type(f"allow {code[:3]}-{code[3:]}")
    await phone.sees("Lobby")
    await leave(desk)
    await phone.do("devices", "3", "signout", "back", "rename Vesela")
    desk = await arrive(home=desk.home)
    assert "This device has been signed out." in desk.screen
    await desk.do("ok")
    await desk.sees("Nobody here is called Vesi any more.")
    await desk.do("Vesela", "ok")
    await desk.sees("Your code")


@pytest.mark.parametrize("delay", [0.25, 0.5])
async def test_a_held_enter_is_one_step(autojump_clock, sit_down, delay):
    async def hold_enter():
        await me.enter()
        for pause in (delay, *[0.04] * 30):
            await trio.sleep(pause)
            me.controls.enter()
        await trio.sleep(1)

    me = await sit_down(start=False)
    await hold_enter()
    assert me.view.phase == "passing" and me.hand.chosen == ()
    for marked in (1, 2, 3):
        await hold_enter()
        assert (len(me.hand.chosen), len(me.view.hand)) == (marked, 13)
        me.controls.sideways(1)
    me.controls.sideways(-1)
    me.controls.space()
    await me.enter()
    await trio.sleep(delay)
    me.controls.enter()  # a quick second press is a step of its own
    await me.until(lambda: me.view.passed)


async def test_a_new_game_has_none_of_the_old_ones_news(autojump_clock, sit_down, network):
    me, other = await sit_down("Vesi", "Ivan", form=["target 1", "bots 1"])
    async with trio.open_nursery() as nursery:
        nursery.start_soon(me.play_to, "over")
        nursery.start_soon(other.play_to, "over")
    await other.do("rename Ivo")
    await me.do("rematch")
    await me.sees("Ivan is now Ivo.")
    network.cut.add(me)
    await other.do("rematch")
    network.cut.clear()
    await me.on_turn()
    assert "Ivan is now Ivo." not in me.screen


@pytest.fixture
def make_admin(lobby):
    async def make_admin(player):
        lobby.server.server.services.administration.set_admin(player.settings.now.name, True)
        await trio.sleep(1)

    return make_admin


async def test_an_admin_acts_on_the_row_that_they_chose(autojump_clock, lobby, make_admin):
    me, troll, ivan = await lobby("Vesi", "Troll", "Ivan")
    await make_admin(me)
    await me.do("admin", "troll", "ban")
    await troll.do("rename Gone")
    await ivan.do("rename Troll")
    await me.do("ban")
    await troll.has_quit()
    await me.until(lambda: "banned" in next(o.value for o in me.page.options if o.label == "Gone"))
    assert ivan.ending is None
    await me.do("troll", "merge", "vesi")
    assert "every device of Troll becomes an admin's" in " ".join(me.screen.split())


async def test_an_admin_renames_and_closes_a_table(autojump_clock, lobby, make_admin):
    me, rude = await lobby("Vesi", "Ivan")
    await make_admin(me)
    await me.do("admin")
    await rude.do("new", "more", "name Rude", "back", "ok")
    await me.until(lambda: me.page.options[-1].label == "Table “Rude”")
    await me.do("rude", "rename Kind")
    await rude.until(lambda: rude.view.name == "Kind")
    await me.until(lambda: me.page.options[-1].label == "Table “Kind”")
    await me.do("kind", "close", "close")
    await rude.sees("Lobby")


async def test_an_admin_is_shown_damage_without_looking(autojump_clock, lobby, make_admin):
    me, other = await lobby("Vesi", "Ivan")
    await make_admin(me)
    lobby.server.store.rows.note_damage()
    await me.sees("Something is wrong with the server's data.")
    await trio.sleep(60)
    assert "stored data is damaged" in me.screen and "damaged" not in other.screen


async def test_a_followed_page_keeps_the_cursor_and_reads_out_only_what_changed(
    autojump_clock, lobby, make_admin, arrive, nursery, network
):
    me, _ = await lobby("Vesi", "Ivan")
    await make_admin(me)
    nursery.start_soon((phone := Phone()).run, "Rada", network)
    await phone.until(lambda: phone.frame["arrived"])
    phone.client.ui.enter("solo")  # so that no news of the lobby redraws its page
    await phone.until(lambda: phone.page["felt"])
    phone.client.ui.enter("who")
    await me.do("admin")
    me.controls.vertical(1)
    await trio.sleep(1)
    phone.told.clear()
    await arrive("Ana")
    await trio.sleep(1)
    assert me.page.options[1].label == "Ana"
    assert me.page.options[me.controls.position(me.page).selected(me.page)].label == "Ivan"
    assert phone.told == ["Free to play: Ana, Ivan and Vesi."]
    lobby.server.server.services.administration.set_admin("Vesi", False)
    await me.sees("Lobby")
