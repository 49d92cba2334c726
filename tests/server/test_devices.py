"""A name has one owner, and a player has any number of devices. On the mock clock."""

import logging

import pytest
import trio

from donka_protocol.text import name_key
from tests.support.tournaments import gather, news

SECRET = "from the child's handshake"


def error_of(peer):
    return peer.frames[-1]["code"], peer.frames[-1]["fatal"]


async def gone(peer):
    await peer.close()
    await trio.sleep(1)
    return peer


async def hello_refused(server, **fields):
    return await (await server.connect()).refused("hello", protocol=1, **fields)


@pytest.mark.parametrize(
    "other",
    ["ana b", "Аna B", "Ana  B", "Ana\u00a0B", "Ana В", "Αna Β", "Ａna B", "An\ufe0fa\u3164B"],
)
def test_names_that_look_alike_are_one_name(other):
    assert name_key(other) == name_key("Ana B")


def test_names_that_only_sound_alike_are_not():
    names = ["Ana", "Ана", "Anna", "Ána", "An a", "Ian", "Lan", "Иво", "Йво"]
    assert len(set(map(name_key, names))) == len(names)


async def test_a_hello_under_someone_elses_name(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table()
    bo = await gone(await server.player("Bo"))
    assert await hello_refused(server, name="ANA") == "name_taken"
    assert await hello_refused(server, name="Ana", token=bo.token, exact=True) == "name_taken"
    assert (await server.player("Ana", token=bo.token)).name == "Bo"
    await gone(ana)
    assert await hello_refused(server, name="Ana", exact=True) == "name_taken"
    second, third = await server.player("Ana", token="unknown"), await server.player("ana")
    assert (second.name, third.name, second.view) == ("Ana 2", "ana 3", None)
    back = await server.player(None, token=ana.token)
    assert (back.name, back.view["seat"]) == ("Ana", 0)
    assert await hello_refused(server, token="unknown") == "bad_name"


async def test_a_name_with_nothing_behind_it_is_held_only_while_connected(serve, autojump_clock):
    server = await serve()
    long_name = "Я" * 24
    first = await gone(await server.player(long_name))
    second = await server.player(long_name, exact=True)
    assert second.id != first.id
    assert (await server.again(first)).name == "Я" * 22 + " 2"


@pytest.mark.parametrize("stake", ["game", "entry", "admin"])
async def test_a_name_stays_with_someone_who_has_something_to_come_back_to(
    serve, autojump_clock, stake
):
    server = await serve()
    ana = await server.player("Ana")
    if stake == "game":
        for request in ("create", "start", "leave"):
            await ana.do(request)
    elif stake == "entry":
        await ana.do("host_tournament", rounds=1, deals=1)
    else:
        server.server.services.administration.set_admin("ana", True)
    await server.restart()
    assert await hello_refused(server, name="Ana", exact=True) == "name_taken"


async def test_a_player_moves_to_a_phone_in_the_middle_of_a_trick_and_back(serve, autojump_clock):
    server = await serve()
    desk, bo = await server.table(2)
    await bo.move()
    await desk.play_until(lambda view: view["trick"] and view["trick"]["cards"])
    phone = await server.claim("ANA", device="browser")
    await desk.sync()
    assert desk.of_type("claimed") == [{"type": "claimed", "name": "Ana", "code": phone.code}]
    assert (phone.token, phone.frames[-1]["connected"]) == (None, True)
    assert await bo.refused("allow", code=phone.code) == "no_such_claim"
    await desk.ask("allow", code=phone.code)
    await phone.sync()
    assert (phone.id, phone.view["hand"]) == (desk.id, desk.view["hand"])
    assert phone.token != desk.token and error_of(desk) == ("replaced", True)
    assert not (bo.of_type("claimed") or bo.of_type("let_in") or phone.of_type("let_in"))

    await server.restart()
    desk = await server.again(desk)
    this, other = (await desk.answer("devices"))["devices"]
    assert (this["this"], other["this"], other["label"]) == (True, False, "browser")
    assert (
        await (await server.again(bo)).refused("sign_out", device=other["id"]) == "no_such_device"
    )
    assert (await desk.do("sign_out", device=other["id"]))["devices"] == [this]
    assert await hello_refused(server, token=phone.token) == "bad_name"
    await desk.ask("sign_out", device=this["id"])
    assert error_of(desk) == ("signed_out", True)


async def test_an_admin_may_allow_only_while_the_player_is_away_and_all_are_told(
    serve, autojump_clock
):
    server = await serve(owner_secret=SECRET)
    ana, bo = await server.table(2)
    host = await server.player("Host", secret=SECRET)
    assert (host.welcome["admin"], ana.welcome["admin"]) == (True, False)
    phone = await server.claim("Bo")
    assert await host.refused("allow", code=phone.code) == "no_such_claim"
    assert not host.of_type("claimed")
    await gone(bo)
    assert host.of_type("claimed")[0]["code"] == phone.code
    assert (phone.frames[-1]["connected"], phone.frames[-1]["admins"]) == (False, ["Host"])
    assert await ana.refused("allow", code=phone.code) == "no_such_claim", "a table's host"
    assert await host.do("allow", code=phone.code) == {"type": "claim_ended", "code": phone.code}
    await trio.sleep(10)
    told = [{"type": "let_in", "name": "Bo", "by": "Host"}]
    assert (phone.view["seat"], phone.of_type("let_in"), ana.of_type("let_in")) == (1, told, told)
    bo = await server.again(bo)
    assert bo.welcome["meanwhile"] == [{"type": "device_let_in", "by": "Host"}]
    assert (await server.again(bo)).welcome["meanwhile"] == []


async def test_the_client_that_started_the_server_never_waits(serve, autojump_clock):
    server = await serve(owner_secret=SECRET)
    (ana,) = await server.table()
    assert (await server.claim("Ana", secret="a guess")).token is None
    assert (await server.claim("Ana", secret=SECRET)).view["hand"] == ana.view["hand"]


async def test_a_claim_reaches_its_player_when_they_next_connect_and_can_be_refused(
    serve, autojump_clock, caplog
):
    caplog.set_level(logging.WARNING)
    server = await serve()
    (ana,) = await server.table()
    await gone(ana)
    phone = await server.claim("Ana")
    assert f"allow {phone.code}" in caplog.text
    assert await phone.refused("create") == "bad_request"
    await trio.sleep(100)
    ana = await server.again(ana)
    await ana.do("refuse", code=ana.of_type("claimed")[0]["code"])
    await phone.closed()
    assert error_of(phone) == ("claim_refused", True)
    assert await ana.refused("allow", code=phone.code) == "no_such_claim"


async def test_claims_are_limited_in_number_time_and_rate(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table()
    pushed_out, *waiting = [await server.claim("Ana") for _ in range(3)]
    assert error_of(await server.claim("Ana")) == ("too_fast", False)
    waiting.append(await server.claim("Ana", "127.0.0.2"))
    await pushed_out.closed()
    assert len({each.code for each in waiting}) == 3
    await trio.sleep(599)
    assert not any(each.is_closed for each in waiting)
    await trio.sleep(2)
    assert [error_of(each) for each in waiting] == [("claim_refused", True)] * 3
    assert len(ana.of_type("claim_ended")) == 4
    for _ in range(50):
        await (await server.claim("Ana")).close()
    await ana.sync()
    assert len(ana.of_type("claimed")) <= 4 + 6
    assert (await server.claim("Ana", "127.0.0.2")).code, "a pest does not lock the player out"


async def test_whatever_refuses_a_hello_refuses_a_claim_before_anyone_is_told(
    serve, autojump_clock
):
    server = await serve(password="open")
    ana = await server.player("Ana", password="open")
    assert error_of(await server.claim("Ana", password="shut")) == ("wrong_password", True)
    assert error_of(await server.claim(" ", password="open")) == ("bad_name", True)
    assert error_of(await server.claim("Nobody", password="open")) == ("claim_refused", True)
    await ana.sync()
    assert not ana.of_type("claimed")


async def test_a_waiting_claim_can_be_given_up_for_another_name(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table()
    phone = await server.claim("Ana")
    await phone.hello("Eli")
    assert await ana.refused("allow", code=phone.code) == "no_such_claim"
    await trio.sleep(700)
    assert (phone.name, phone.is_closed) == ("Eli", False)


async def test_a_new_name_shows_at_the_table_and_in_the_tournament(serve, autojump_clock):
    server = await serve()
    peers = await gather(server, 5)
    first = peers[0]
    for name, code in [("p1", "name_taken"), ("", "bad_name")]:
        (error,) = await first.ask("rename", name=name)
        assert (error["code"], error["fatal"]) == (code, False)
    assert (await first.do("rename", name=" Веси "))["name"] == "Веси"
    await server.restart()
    first = await server.player(None, token=first.token)
    assert first.name == first.view["players"][first.view["seat"]]["name"] == "Веси"
    assert "Веси" in [row["name"] for row in news(first)["standings"]]
    assert (await server.player("P0", exact=True)).id != first.id
