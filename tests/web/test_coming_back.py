"""A tab that reloads, or loses its connection, finds its client as it left it."""

import trio.testing

from donka_client.text import browser, commands, errors, people
from donka_client.web import limits
from tests.web.guest import NAMES


async def test_a_reload_keeps_the_page_while_the_others_see_the_guest_go(local_site):
    site = await local_site()
    ana, bo = await site.guest("Ana"), await site.guest("Bo")
    await ana.send("line", text="settings")
    await ana.until(lambda: ana.option("speed"))
    await bo.until(lambda: "Ana" in str(bo.page))
    await ana.socket.aclose()
    await bo.until(lambda: "Ana" not in str(bo.page))

    again = await site.reload(ana)
    assert again.page == ana.page
    await bo.until(lambda: "Ana" in str(bo.page))


async def test_a_copy_of_a_tab_takes_over_and_a_link_starts_afresh(local_site):
    site = await local_site()
    first = await site.guest("Ana")
    await first.send("line", text="help")
    await first.until(lambda: first.frame["cover"])
    stored = {key: first.kept[key] for key in ("ticket", "keyring")}
    copy = await site.guest("Ana", resuming=True, **stored)
    assert copy.frame["cover"] and "another tab" in await first.last_word()
    assert not (await site.guest("Ana", **stored)).frame["cover"]


async def test_a_client_whose_tab_is_gone_makes_way_or_ends_in_time(local_site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 2)
    site = await local_site()
    bo, ana = await site.guest("Bo"), await site.guest("Ana")
    await bo.until(lambda: "Ana" in str(bo.page))
    await ana.socket.aclose()
    await bo.until(lambda: "Ana" not in str(bo.page))
    cvet = await site.guest("Cvet")

    monkeypatch.setattr(limits, "CLIENT_KEPT_FOR", 0)
    await bo.until(lambda: "Cvet" in str(bo.page))
    await cvet.socket.aclose()
    await bo.until(lambda: "Cvet" not in str(bo.page))
    await trio.testing.wait_all_tasks_blocked()
    again = await site.knock("Cvet", resuming=True, ticket=cvet.kept["ticket"])
    await again.hear()
    assert again.kept["ticket"] != cvet.kept["ticket"]


async def test_the_later_copy_of_what_is_stored_wins(local_site):
    site = await local_site()
    ana = await site.guest("Ana")
    keyring, ana.kept["keyring"] = ana.kept["keyring"], None  # as if it had never arrived
    ana = await site.reload(ana)
    assert ana.kept["keyring"]["servers"] == keyring["servers"]

    await ana.send("stored", settings={"name": "Ana", "bell": False, "changed": 2**50})
    await ana.send("line", text="speed slow")
    await ana.until(lambda: ana.frame["speed"] == "slow")
    assert ana.kept["settings"]["bell"] is False


def test_half_typed_text_outlasts_a_reload(prepared, arrive):
    guest, name = arrive(prepared), next(NAMES)
    guest.find(".prompt input").fill(name)
    guest.page.reload()
    guest.tap(commands.OK)
    guest.find(".room").wait_for()
    guest.open_table()
    guest.tap(commands.SAY)
    field = guest.find(".side input")
    field.fill("good luck")
    guest.tap(browser.OF_THE_SCRIPT["send"])
    guest.sees(f"{name}: good luck")
    field.fill("and have")
    guest.page.reload()
    guest.sees(errors.RECONNECTED)
    guest.sees(f"{name}: good luck")
    assert field.is_visible() and field.input_value() == "and have"


def test_a_half_typed_name_outlasts_a_change_of_language_and_goes_to_nobody_else(prepared, arrive):
    guest, name = arrive(prepared), next(NAMES)
    field = guest.find(".prompt input")
    field.fill(name)
    guest.tap("Български")
    guest.sees(people.ASK_NAME.bg)
    assert field.input_value() == name
    guest.tap("English")
    guest.sees(people.ASK_NAME)
    guest.tap(commands.OK)
    guest.tap(commands.SAY)
    guest.find(".side input").fill("half a line")
    guest.page.go_back()
    guest.pick(commands.ME, commands.RENAME)
    field.fill("Half a na")
    guest.close_page()
    guest.pick(commands.ME, commands.SWITCH)
    guest.sees(people.ASK_NAME)
    assert field.input_value() == ""
    guest.answer(other := next(NAMES))
    guest.sees(other)
    assert guest.find(".side input").input_value() == ""


def test_a_line_that_a_dead_socket_took_is_shown_as_unsent_and_said_once(prepared, arrive):
    guest, name = arrive(prepared), next(NAMES)
    guest.sign_in(name).open_table()
    guest.tap(commands.SAY)
    guest.page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    guest.find(".side input").fill("anyone there")
    guest.tap(browser.OF_THE_SCRIPT["send"])
    guest.sees("anyone there (not sent yet)")
    for _ in range(2):
        guest.page.reload()
        guest.sees(f"{name}: anyone there")
        assert guest.find(".feed .chat").all_inner_texts() == [f"{name}: anyone there"]


def test_back_stays_in_the_game_on_entries_that_a_tap_made(prepared, arrive):
    """Chrome skips an entry that was made after Back, with no tap in between."""
    guest = arrive(prepared).sign_in(next(NAMES))
    guest.tap(commands.LEARN)
    guest.touch(guest.find(".cover [data-key=ok]"))
    guest.find(".my-turn").wait_for()
    guest.page.evaluate("() => { history.pushState = null }")
    for state in ("visible", "detached") * 3:
        guest.page.wait_for_function("() => history.state.depth === 3")
        guest.page.go_back()
        guest.find(".cover").wait_for(state=state)
    assert guest.hand()


def test_the_page_says_what_to_try(site, arrive):
    site = site()
    guest = arrive(site)
    guest.sees(people.ASK_NAME)
    guest.page.clock.install()
    guest.page.route_web_socket("**/play?*", lambda socket: None)
    guest.page.reload()

    def wait_until_told(advice):
        while guest.t(advice) not in guest.find("#app").inner_text():
            assert guest.page.evaluate("performance.now()") < 3_600_000
            guest.page.clock.fast_forward(3000)

    wait_until_told(browser.OF_THE_SCRIPT["noSocket"])
    site.stop()
    wait_until_told(browser.OF_THE_SCRIPT["hostMoved"])
