"""One person on any device: claims, names, devices, and an admin's pages."""

import json
import re

import pytest
import trio

from donka_client.net.address import Address
from tests.support.servers import LocalServer


def code_of(player):
    return re.search(r"\d{6}", player.screen)[0]


def codes_offered(player):
    return [option.label for option in player.page.options if option.label.isdecimal()]


async def leave(player):
    player.client.stop()
    await player.has_quit()
    await trio.sleep(1)


@pytest.fixture
def claim(arrive):
    """A new device that says it is that player, and shows its code."""

    async def claim(name, **options):
        new = await arrive(name, **options)
        await new.sees("Is that you?")
        await new.enter()
        await new.sees("Your code")
        return new

    return claim


@pytest.fixture
def admin(sit_down):
    async def admin(player):
        server = sit_down.server.server
        server.services.administration.set_admin("Vesi", True)
        await player.until(lambda: any(a.label == "Manage players" for a in player.ui.everywhere()))

    return admin


@pytest.mark.parametrize("spoken", [False, True])
async def test_from_the_desk_to_the_phone_in_mid_trick_and_back(
    autojump_clock, sit_down, claim, spoken
):
    desk = await sit_down(spoken=spoken)
    await desk.play_until(lambda: desk.view.legal and desk.view.trick.cards)
    before = desk.view
    phone = await claim("vesi", spoken=spoken)
    assert "connected on another device" in phone.screen
    await desk.sees("Let Vesi in?")
    assert desk.ui.scenes[0].call() and len(desk.ui.scenes) == 1

    await desk.do("allow")
    assert len(codes_offered(desk)) == 5
    desk.type(str(codes_offered(desk).index(code_of(phone)) + 1))
    await phone.on_turn()
    assert len(phone.ui.scenes) == 1
    assert (phone.view.hand, phone.view.trick) == (before.hand, before.trick)
    await phone.play_until(lambda: len(phone.view.hand) < len(before.hand))

    await desk.sees("Play here again")
    desk.type("takeover")
    await desk.until(lambda: desk.view.hand == phone.view.hand)
    await phone.sees("Play here again")


async def test_no_stray_enter_allows_and_a_decoy_refuses(autojump_clock, sit_down, claim):
    me, other = await sit_down("Vesi", "Ivan")
    thief = await claim("Vesi")
    await me.sees("Let Vesi in?")
    assert "Let Vesi in" not in other.screen
    await other.do(f"allow {code_of(thief)}")
    assert "Nobody is waiting with that code" in other.screen

    await me.do("allow")
    offered = codes_offered(me)
    for _ in range(3):
        await me.enter()
    await me.do("back", "allow")
    assert codes_offered(me) == offered and "Your code" in thief.screen

    await me.do(next(code for code in offered if code != code_of(thief)))
    assert "nobody was let in" in me.screen and "Let Vesi in" not in me.screen
    await thief.sees("This device was not let in")
    assert thief.view is None


async def test_a_waiting_claim_offers_another_name_and_is_then_withdrawn(
    autojump_clock, sit_down, claim
):
    me = await sit_down()
    new = await claim("Vesi")
    code = code_of(new)
    await me.do("allow")
    await trio.sleep(120)
    assert code_of(new) == code
    new.click("Play under another name")
    await new.sees("Type another name")
    await new.do("Vesi P")
    await new.sees("Lobby")
    assert len(me.ui.scenes) == 1 and not me.page.offers


async def test_a_claim_is_made_again_after_a_lost_link(autojump_clock, sit_down, claim, network):
    me = await sit_down()
    new = await claim("Vesi")
    network.cut.add(new)
    await new.sees("Reconnecting")
    network.cut.clear()
    await new.sees("Your code")
    await me.do(f"allow {code_of(new)}")
    await new.until(lambda: new.view and new.view.hand == me.view.hand)


async def test_an_admin_lets_in_someone_who_is_away_and_the_table_is_told(
    autojump_clock, sit_down, claim, admin
):
    host, old, other = await sit_down("Vesi", "Ivan", "Rada")
    await admin(host)
    await leave(old)
    new = await claim("Ivan")
    assert "Ask Vesi to let you in" in new.screen
    await host.sees("Let Ivan in?")
    host.click("Let Ivan in?")
    await host.sees(code_of(new))
    await trio.sleep(1)
    host.click(code_of(new))
    await new.until(lambda: new.view and new.view.hand == old.view.hand)
    await other.sees("Vesi let a new device play as Ivan")


@pytest.mark.parametrize("name_given", ["Vesi", None])
async def test_a_second_name_leads_back_to_the_same_seat(
    autojump_clock, sit_down, arrive, name_given
):
    first = await sit_down(start=False)
    me = await arrive("Vesi", table=first.view.table)
    await me.do("no", "Vesi P")
    await me.until(lambda: me.view)
    await first.do("start")
    await me.on_turn()
    await leave(me)
    again = await arrive(name_given, home=me.home)
    assert again.view.hand == me.view.hand


async def test_a_new_name_holds_on_every_device_and_costs_no_other_servers_record(
    autojump_clock, sit_down, arrive, claim, nursery, network, tmp_path
):
    desk, _ = await sit_down("Vesi", "Ivan")
    phone = await claim("Vesi")
    await desk.do(f"allow {code_of(phone)}")
    await phone.on_turn()
    await leave(desk)
    network.attach(await LocalServer(nursery, tmp_path / "elsewhere").start(), "10.0.0.2")
    elsewhere = await arrive(None, home=desk.home, to=Address("10.0.0.2"))
    await elsewhere.do("new", "ok", "start")
    await leave(elsewhere)

    await phone.do("rename", "ivan")
    assert "has that name" in phone.screen and "ivan" in phone.screen
    phone.line.clear()
    await phone.do("Vesela")
    await phone.sees("Your name here is now Vesela")
    assert phone.settings.now.name == "Vesela"

    again = await arrive(None, home=desk.home)
    assert "Your name here is now Vesela." in again.told
    assert again.view.players[again.view.seat].name == "Vesela"
    await leave(again)
    back = await arrive(None, home=desk.home, to=Address("10.0.0.2"))
    assert back.view.hand == elsewhere.view.hand


async def test_a_name_that_is_too_long_is_kept_to_be_shortened(autojump_clock, sit_down, arrive):
    await sit_down()
    me = await arrive(None)
    await me.do("x" * 25)
    await me.sees("1 to 24 characters")
    assert me.line.text == "x" * 25


async def test_a_device_that_is_signed_out_must_be_let_in_again(
    autojump_clock, sit_down, claim, arrive
):
    desk = await sit_down()
    phone = await claim("Vesi")
    await desk.do(f"allow {code_of(phone)}")
    await phone.on_turn()
    await leave(desk)
    await phone.do("devices")
    assert "Another terminal" in phone.screen
    await phone.do("3")
    await phone.enter()
    await phone.settled()
    assert len(phone.page.options) == 3, "Enter backs out"
    await phone.do("3", "signout")
    await phone.sees("The device is signed out")
    desk = await arrive(home=desk.home)
    assert "has been signed out" in desk.screen
    await leave(desk)
    desk = await arrive(home=desk.home)
    await desk.do("ok")
    await desk.sees("Your code")
    await desk.do("no", "Vesi P")
    await leave(desk)
    assert (await arrive(home=desk.home)).page.corner == "Vesi P"

    await phone.do("2")
    assert "only device" in phone.screen
    phone.type("signout")
    await phone.sees("Ask to be let in as Vesi")
    assert phone.view is None
    await phone.do("no", "Vesi Q")
    await phone.sees("Lobby")
    logins = json.loads((phone.home / "servers.json").read_bytes())["servers"][0]["logins"]
    assert [each["name"] for each in logins] == ["Vesi Q"]


async def test_two_people_take_turns_at_one_terminal(autojump_clock, sit_down, arrive):
    me = await sit_down()
    await me.do("say only for me")
    vesi = me.view.hand
    await me.do("switch", "Ivan")
    await me.sees("Lobby")
    assert me.page.corner == "Ivan" and "only for me" not in me.screen
    await me.do("new", "ok", "start")
    ivan = me.view.hand
    await me.do("switch")
    me.click("Vesi")
    await me.until(lambda: me.view and me.view.hand == vesi)
    await me.do("switch ivan")
    await me.until(lambda: me.view and me.view.hand == ivan)
    await leave(me)
    assert (await arrive(None, home=me.home)).view.hand == ivan


async def test_backing_out_of_a_change_of_player_goes_back_to_the_first(autojump_clock, sit_down):
    me, _ = await sit_down("Vesi", "Ivan")
    hand = me.view.hand
    await me.do("switch Ivan")
    await me.sees("Is that you?")
    await me.do("no", "back")
    await me.until(lambda: me.view and me.view.hand == hand)
    assert me.settings.now.name == "Vesi"


@pytest.mark.parametrize("bell", [True, False])
async def test_a_claim_rings_only_if_the_bell_is_on(autojump_clock, sit_down, claim, bell):
    me = await sit_down(start=False, bell=bell)
    await claim("Vesi")
    await me.sees("Let Vesi in?")
    assert me.bells == bell


async def test_a_question_follows_a_change_of_language(autojump_clock, sit_down):
    me = await sit_down()
    await me.do("leave", "language bg")
    assert me.page.is_question and "Играта още не е свършила." in me.screen


async def test_an_admin_renames_merges_and_bans(autojump_clock, sit_down, arrive, admin):
    host, troll = await sit_down("Vesi", "Troll")
    await troll.do("admin")
    assert "cannot be done here" in troll.screen
    twins = [await arrive(name) for name in ("Ivan", "Ivan 2")]
    await twins[0].do("solo")
    await admin(host)
    await host.do("admin")
    assert re.search("Troll +at ", host.screen) and re.search("Ivan 2 +here", host.screen)

    await host.do("ivan", "rename", "Ivo")
    await twins[0].sees("Your name here is now Ivo")
    await host.do("ivan 2", "merge", "ivo", "merge")
    assert "Someone else is connected" in host.screen
    await leave(twins[0])
    await host.do("ivan 2", "merge", "ivo", "merge")
    await host.sees("Ivan 2 is merged into Ivo")
    await twins[1].until(lambda: twins[1].view and twins[1].view.hand == twins[0].view.hand)

    await host.do("troll", "ban")
    assert "Under a new name" in host.screen
    await host.do("ban")
    await troll.has_quit()
    assert troll.ending.is_final and "banned" in troll.ending.words
    await host.sees("banned · 0 games")
    await host.do("troll", "unban")
    assert "Lobby" in (await arrive(None, home=troll.home)).screen


async def test_a_guests_invitation_leads_to_their_table(autojump_clock, sit_down):
    me = await sit_down()
    me.size = (120, 30)
    me.click("F5 invite")
    assert f"donka-client 10.0.0.1 --join {me.view.table}" in me.screen
