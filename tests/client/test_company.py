"""Clocks, nudges, choosing seats, and talking in the lobby."""

import pytest


async def test_everyone_sees_the_clock_and_its_owner_is_warned(autojump_clock, sit_down):
    me, other = await sit_down("Vesi", "Ivan", form=["clock 30"])
    await other.do(other.t.cards(other.view.hand[:3]))
    await me.until(lambda: me.page.clock.text == "You 0:20")
    await other.until(lambda: other.page.clock.text == "Vesi 0:20", patience=1)
    bells = me.bells
    await me.sees("10 seconds left", patience=11)
    assert me.bells == bells + 1
    await me.until(lambda: me.page.clock.tone == "bad", patience=6)
    await me.sees("Your time ran out", patience=6)
    await other.sees("Vesi ran out of time")
    assert len(me.view.passed) == 3 and "seconds left" not in me.screen


async def test_the_clock_can_be_set_and_taken_away(autojump_clock, sit_down):
    host, guest = await sit_down("Vesi", "Ivan", form=["clock 45"], start=False)
    assert "45 s a move" in guest.screen
    await host.do("change", "clock 4")
    assert "from 5 to 600" in host.screen
    await host.do("clock off", "ok", "start")
    assert (host.view.clock, host.page.clock) == (None, None)


@pytest.mark.parametrize("spoken", [False, True])
async def test_without_a_clock_one_is_nudged_and_warned(autojump_clock, sit_down, spoken):
    me, idler = await sit_down("Vesi", "Ivan", spoken=spoken)
    await me.do(me.t.cards(me.view.hand[:3]), "nudge")
    await idler.sees("Vesi is waiting for you")
    await me.sees("You nudged Ivan")
    await idler.sees("the others may put a bot in", patience=50)
    assert "Let a bot play" not in me.screen and idler.bells == 3


async def test_players_change_seats_and_the_host_swaps_and_frees_them(autojump_clock, sit_down):
    host, guest = await sit_down("Vesi", "Ivan", start=False)
    await guest.do("seat 1")
    assert guest.view.seat == 1 and guest.ui.notice.tone == "bad"
    guest.click("Change seats")
    await guest.sees("A seat for Ivan")
    guest.click("Seat 3, which is free")
    await host.sees("Ivan moved to seat 3")
    await host.do("seats", "2")
    host.click("swap with Vesi")
    await guest.until(lambda: (guest.view.seat, host.view.seat) == (0, 2))
    await host.do("remove")
    await host.sees("Free the seat of Ivan")
    await host.enter()
    assert guest.view.seat == 0, "Enter must not free a seat"
    await host.do("remove ivan")
    host.click("Yes, free the seat")
    await host.sees("You freed the seat of Ivan")
    await guest.sees("The host freed your seat")
    await guest.sees("Lobby")


async def test_a_number_after_remove_means_that_seat(autojump_clock, sit_down):
    host, _, rada = await sit_down("Vesi", "Ivan", "Rada", start=False)
    for seat_of_no_guest in (host.view.seat, host.view.players.index(None)):
        await host.do(f"remove {seat_of_no_guest + 1}")
        assert host.ui.notice.text == "There is no such player."
    await host.do(f"remove {rada.view.seat + 1}", "remove")
    await host.sees("You freed the seat of Rada")


async def test_the_lobby_talks_and_shows_each_games_deal_and_score(
    autojump_clock, sit_down, arrive
):
    player = await sit_down()
    await player.play_until(lambda: player.view.deal == 2)
    first, second = await arrive("Ivan"), await arrive("Rada")
    first.controls.tab()
    await first.do("lunch?")
    await second.sees("Ivan: lunch?")
    assert "lunch?" not in player.screen
    assert "deal 2" in second.screen and f"Vesi {player.view.totals[0]}," in second.screen


async def test_a_wrong_word_after_a_command_is_explained(autojump_clock, sit_down, arrive):
    me, _ = await sit_down("Vesi", "Ivan")
    onlooker = await arrive("Rada")
    await onlooker.do(f"watch {me.view.table}")
    for player, typed, said in [
        (me, "nudge zed", "There is no such player."),
        (me, "bot", "Nobody here needs that. Give a name."),
        (me, "play zed", "Name the card, as in qs or 10h."),
        (me, "learn 9", "Give a number from 1 to 8."),
        (me, "learn ²", "Give a number from 1 to 8."),
        (me, "seat 0", "Give a number from 1 to 4."),
        (me, f"rename {'x' * 25}", "A name must have 1 to 24 characters."),
        (onlooker, "sit zed", "Give a number from 1 to 4."),
    ]:
        await player.do(typed)
        assert player.ui.notice[:2] == (said, "bad"), typed
