"""The menu, the short form, the one tap to cards, and the end of a game."""

import pytest
import trio

from donka_client.text import commands
from donka_client.ui.page import Chart
from donka_protocol.cards import Card
from tests.support.positions import MOON, hands


def menu_pages(player):
    """Every page of the menu, as the list of its options."""
    player.ui.perform(commands.MENU)

    def walk():
        options = player.page.options
        yield options
        for group in [each for each in options if each.role == "more"]:
            group.run()
            yield from walk()
        player.page.options[0].run()

    return [*walk()]


def check_menu(player):
    ui, pages = player.ui, menu_pages(player)
    offered = [each for each in (*ui.scenes[0].actions(), *ui.everywhere()) if each.listed]
    due = [each.label for each in offered if each.only in (None, player.sense)]
    shown = [each.label for page in pages for each in page if each.role not in ("more", "back")]
    assert max(map(len, pages)) <= 9
    assert sorted(shown) == sorted(due)
    return [each.label for each in pages[0]], shown


@pytest.mark.parametrize("spoken", [False, True])
async def test_no_page_of_the_menu_has_more_than_nine_entries_and_none_is_lost(
    autojump_clock, sit_down, arrive, spoken
):
    me, *_ = await sit_down("Vesi", "Ivan", "Rada", "Bo", form=["hints yes"], spoken=spoken)
    first, everything = check_menu(me)
    assert first[:3] == ["Back", "Hint", "Score sheet"] and first[-1] == "Leave the table"
    assert not {"Last trick", "Cards played", "Review"} & set(everything)
    await me.do(me.t.cards(me.view.hand[:3]))
    assert "Hint" not in check_menu(me)[1]
    assert check_menu(await arrive("Ani", spoken=spoken))[0][-1] == "Quit"


async def test_one_tap_in_the_lobby_deals_against_low_bots(autojump_clock, serve, network, arrive):
    network.attach(await serve())
    me = await arrive()
    assert [each.label for each in me.page.options[:2]] == ["Play against bots", "Learn to play"]
    assert me.page.options[me.page.default].label == "Make a table"
    me.click("Play against bots")
    await me.sees("Choose three cards")
    assert me.view.level == 2 and "casual" in me.screen


async def test_the_form_is_short_and_remembers(autojump_clock, serve, network, arrive):
    network.attach(await serve())
    me = await arrive()
    await me.do("new")
    assert [each.label for each in me.page.options if each.turn] == ["Game", "Bots", "Hints"]
    assert "the game is rated" in me.screen
    await me.do("bots 5", "game quick", "hints yes")
    assert "To 50 points: about 20 minutes" in me.screen and "casual" in me.screen
    me.click("More")
    assert "Whether hearts may be led after the Q♠." in me.screen
    me.click("Q♠ breaks hearts")
    await me.do("back", "ok", "leave", "new")
    await me.do("ok")
    view = me.view
    assert (view.level, view.hints, view.rules.target) == (5, True, 50)
    assert view.rules.queen_breaks_hearts and "casual" in me.screen


@pytest.mark.parametrize(
    ("typed", "level"), [("easy", 3), ("h", 8), ("средни", 5), ("7", 7), ("wolf", 6), ("Котка", 4)]
)
async def test_a_level_is_typed_by_number_or_name(autojump_clock, sit_down, typed, level):
    me = await sit_down(form=[f"bots {typed}"], start=False)
    assert me.view.level == level


async def test_the_last_page_has_the_tally_and_offers_the_next_level(autojump_clock, sit_down):
    me = await sit_down(form=["target 1", "passing no", "bots 3"], server={"deals": [MOON] * 9})
    await me.play_to("over")
    assert "Wins at this table" not in me.screen
    assert not any(isinstance(block, Chart) for block in me.page.blocks)
    await me.sees("You are ready for stronger bots.")
    await me.do("rematch")
    assert me.view.level == 3, "only a tap on the offer changes the table's level"
    await me.play_to("over")
    await me.sees("Wins at this table: Vesi 2")
    await me.sees("Play level 4 (Cat)")
    game = me.view.game
    await trio.sleep(1)
    me.click("Play level 4")
    await me.until(lambda: me.view.game != game)
    assert me.view.level == me.settings.now.table.level == 4


async def test_anyone_can_mute_someone(autojump_clock, sit_down):
    me, rude, third = await sit_down("Vesi", "Ivan", "Rada")
    await rude.do("say boo")
    await me.sees("Ivan: boo")
    await me.do("mute")
    me.click("Mute Ivan")
    await me.settled()
    bells = me.bells
    await rude.do("say boo again", "nudge vesi")
    await third.do("say hush")
    await me.sees("Rada: hush")
    assert "boo" not in me.screen and me.bells == bells
    await me.do("unmute iv")
    await rude.do("say sorry")
    await me.sees("Ivan: sorry")


async def test_the_host_removes_someone_in_the_middle_of_a_game(autojump_clock, sit_down):
    host, rude = await sit_down("Vesi", "Ivan")
    await host.do("remove ivan")
    await host.sees("you cannot gain rating by it")
    await host.do("remove")
    await rude.sees("The host freed your seat")
    assert host.view.players[1].bot


async def test_who_says_who_is_here(autojump_clock, sit_down, arrive):
    player = await sit_down()
    await player.do("who")
    assert "Nobody else is here" in player.screen
    me, _ = await arrive("Ivan"), await arrive("Rada")
    await trio.sleep(1)
    await me.do("кой")
    assert "In a game: Vesi." in me.screen and "Free to play: Rada." in me.screen


@pytest.mark.parametrize(("card", "still_raised"), [("4H", None), ("3C", "3C")])
async def test_a_card_raised_early_stays_up_only_if_it_may_be_played(
    autojump_clock, sit_down, card, still_raised
):
    deal = hands("3C 4C 5C 6C 2D 3D 4D 2S 3S QS 2H 3H 4H", "2C")
    me, friend = await sit_down("Ana", "Bo", form=["passing no"], server={"deals": [deal]})
    await friend.until(lambda: friend.view.legal)
    me.page.felt.hand.click(Card(card))
    assert me.page.felt.hand.clicked == card
    await friend.do("2c")
    await me.until(lambda: me.page.felt.hand.dimmed)
    assert me.page.felt.hand.clicked == still_raised
