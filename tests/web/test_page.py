"""The page itself in Chromium: its taps, keys, motion, sound and blocks."""

from donka_client.text import browser, commands, errors, menus, people, play
from donka_client.ui import page as blocks
from donka_client.web.frame import draw_block
from donka_protocol.cards import DECK
from donka_protocol.errors import Code
from tests.web.easel import LAYOUT_SCRIPT, serious_findings
from tests.web.guest import DESKTOP, NAMES, PHONE


def test_a_first_tap_raises_and_a_second_plays(prepared, arrive):
    guest = arrive(prepared).sign_in(next(NAMES))
    guest.tap(commands.NEW_TABLE)
    guest.touch(guest.find(".cover [data-key=ok]"))
    guest.touch(guest.find("[data-key=start]"))
    assert guest.find(".pass").is_disabled()
    guest.raise_card("2C")
    guest.touch(guest.find(".slot").first)
    guest.until(".raised", is_there=False)
    guest.pass_three()
    guest.play_until("play")
    assert guest.find(".raised").count() == 0
    guest.touch_card("QS")
    guest.sees(errors.REFUSALS[Code.MUST_LEAD_TWO_OF_CLUBS].en.split("{")[0])
    guest.raise_card("2C")
    guest.sees(browser.OF_THE_SCRIPT["tapAgain"])
    assert "2C" in guest.hand()
    guest.touch_card("2C")
    guest.find("#said").get_by_text("You led the two of clubs.").wait_for()
    assert guest.page.get_by_role("button", name="queen of spades", exact=True).count() == 1
    assert guest.page.get_by_role("button", name="two of clubs").count() == 0


def test_a_desktop_has_the_terminals_keys(dealt):
    guest = dealt(DESKTOP)
    press = guest.page.keyboard.press
    for key in ("ArrowLeft", "Space", "ArrowLeft", "ArrowUp", "ArrowLeft", "Space", "Enter"):
        press(key)
    guest.find("#said").get_by_text("You passed two of hearts, three of hearts and").wait_for()
    guest.play_until("play")
    guest.type("2c")
    guest.until(".held[data-card='2C']", is_there=False)
    guest.play_until("play")
    press("F2")
    guest.find(".held .better").first.wait_for()
    guest.page.wait_for_timeout(400)  # or Enter would be taken for a slip of the finger
    press("Enter")
    guest.find(".held").nth(11).wait_for(state="detached")

    for key, command in (("F3", commands.SCORES), ("F4", commands.GONE), ("?", commands.HELP)):
        press(key)
        guest.page.get_by_role("dialog", name=command.label.en).wait_for()
        press("Escape")
        guest.until(".cover", is_there=False)
    press("Tab")
    guest.type("good luck?")
    guest.sees(": good luck?")
    press("Escape")
    guest.type("settings")
    guest.sees(commands.SPEED)
    press("ArrowDown")
    press("ArrowRight")
    guest.sees(commands.SPEED.label.bg)


def test_only_a_new_visit_asks_whether_to_go_on_with_a_game_against_bots(dealt):
    guest = dealt()
    guest.page.reload()
    guest.sees(errors.RECONNECTED)
    guest.pass_three()  # a question would be in the way
    guest.another_tab().sees(menus.ANOTHER)


def test_back_closes_a_page_and_at_the_table_opens_the_menu(dealt):
    guest = dealt()
    guest.tap(browser.OF_THE_SCRIPT["scores"])
    guest.close_page()
    guest.tap(commands.SAY)
    guest.find(".side.open").wait_for()
    guest.page.go_back()
    guest.until(".side.open", is_there=False)
    assert len(guest.hand()) == 13
    guest.page.go_back()
    guest.page.get_by_role("dialog", name=commands.MENU.label.en).wait_for()


def test_players_text_stays_text(prepared, arrive):
    name, said = "<img src=x onerror=a()>", "<script>a()</script> &amp; ${x} {QS}"
    host = arrive(prepared).sign_in(name)
    table = host.open_table()
    guest = arrive(prepared).sign_in("Bo")
    guest.tap(commands.JOIN, name=name)
    host.find(".bubble").get_by_text(host.t(play.JOINED, name="Bo")).wait_for()
    guest.sees(play.TABLE, id=table)
    assert name in guest.find(".chairs .who").all_text_contents()
    west, north, east = (
        guest.find(f".chairs .colour-{side}").bounding_box()["x"] for side in (1, 2, 3)
    )
    assert 0 < west < north < east < PHONE["viewport"]["width"] - 80
    host.start().tap(commands.SAY)
    host.find(".side input").fill(said)
    host.tap(browser.OF_THE_SCRIPT["send"])
    guest.find(".bubble").get_by_text(f"{name}: {said}", exact=True).wait_for()
    assert guest.find(".unread").count() == 1
    assert name in guest.find(".who").all_text_contents()
    assert guest.find("#app :is(img, script), #said :is(img, script)").count() == 0
    guest.find(".pass").wait_for()
    guest.until("#shield[hidden]")
    guest.page.evaluate(LAYOUT_SCRIPT)
    assert guest.page.evaluate("layoutFaults()") == []


# A bubble goes after some seconds, which a slow machine could take.
KEEP_BUBBLES = """() => {
    const usual = setTimeout;
    window.setTimeout = (act, delay) => (delay > 1000 ? 0 : usual(act, delay));
}"""


def test_my_own_line_is_not_unread_and_its_bubble_follows_my_name(dealt):
    guest, name = dealt(), next(NAMES)
    guest.page.evaluate(KEEP_BUBBLES)
    guest.type("say hello")
    guest.until(".bubble.chat")
    assert guest.find(".unread").count() == 0
    guest.type(f"rename {name}")
    guest.find(".bubble").get_by_text(f"{name}: hello").wait_for()


COUNT_EFFECTS = """
    window.flights = window.tones = 0;
    const [animate, start] = [Element.prototype.animate, OscillatorNode.prototype.start];
    Element.prototype.animate = function (...all) { flights++; return animate.apply(this, all); };
    OscillatorNode.prototype.start = function (...all) { tones++; start.apply(this, all); };
    undefined
"""


def test_cards_fly_and_my_turn_chimes_unless_turned_off(prepared, arrive):
    guest = arrive(prepared, speed="fast", reduced_motion="no-preference").sign_in(next(NAMES))
    guest.page.evaluate(COUNT_EFFECTS)
    guest.open_table()
    guest.start()
    assert guest.page.evaluate("[flights, tones]") == [13, 2]
    assert guest.page.title() == "Your turn - Donka"

    guest.pick(commands.SETTINGS)
    guest.choose(commands.BELL, menus.NO)
    guest.close_page()
    guest.page.emulate_media(reduced_motion="reduce")
    guest.pass_three()
    guest.play_until("play")
    assert guest.page.evaluate("[flights, tones, document.getAnimations().length]") == [13, 2, 0]


def test_every_kind_of_block_is_drawn(prepared, arrive):
    shown = [blocks.ShownCard(DECK[0], "Mira", "played"), blocks.ShownCard(DECK[1], "", "better")]
    chairs = [blocks.Chair("Ana", "host", is_taken=True), blocks.Chair("free", "", is_taken=False)]
    hearts, spades = blocks.CardText("2 10", ("2H", "TH")), blocks.CardText("♠ Q A", ("QS", "AS"))
    samples = [
        blocks.Text("Take the Q♠"),
        blocks.Grid(("", "Ana"), [("deal 1", "0"), ("Total", "0")], summed=True),
        blocks.Text("Ana won", names_winner=True),
        blocks.Text("630588", is_headline=True),
        blocks.Text("Donka: 7 points", is_copyable=True),
        blocks.Text("A mistake: 2♥", "bad"),
        blocks.Grid(
            (), [("Games", "0"), ("Rating", "1354, about level 1 or 2, " * 2)], strong_row=1
        ),
        blocks.Grid((), [("♥", hearts), ("Bo", spades), ("Cvet", "2 3")], numbers=False),
        blocks.Grid((), [("Seat 1", "Ana"), ("Seat 2", "free")], chairs=chairs),
        blocks.Grid(
            ("Player", "Score", "Points", "Deals"), [("1. " + "W" * 24, "+12.5", "3", "9")]
        ),
        blocks.Glossary([("hint", "the coach's card")]),
        blocks.Chart("Totals", [("Ana", [0, -10, 16]), ("Bo", [0])]),
        blocks.QrCode("http://127.0.0.1/"),
        blocks.CardRow("Trick 1", shown, ""),
        blocks.Bars("Costs", [blocks.Bar("1", 0), blocks.Bar("2", 4.5, marked=True)], ""),
    ]
    guest = arrive(prepared)
    guest.sees(people.ASK_NAME)
    heights = guest.page.evaluate(
        """async (samples) => {
            const { block } = await import("./blocks.js");
            const drawn = samples.map(block);
            document.querySelector(".blocks").append(...drawn);
            return drawn.map((each) => each.getBoundingClientRect().height);
        }""",
        [*map(draw_block, samples)],
    )
    assert min(heights) > 10
    assert guest.find(".chart polyline").count() == 2
    edges = "all => all.map((each) => each.getBoundingClientRect().right)"
    (margin,) = guest.find(".blocks").evaluate_all(edges)
    assert max(guest.find(".grid td").evaluate_all(edges)) <= margin < PHONE["viewport"]["width"]
    small = guest.find(".small-cards .sign").evaluate_all("all => all.map((c) => c.ariaLabel)")
    assert small == ["two of hearts", "ten of hearts", "queen of spades", "ace of spades"]
    guest.tap(browser.OF_THE_SCRIPT["copy"])
    guest.sees(browser.OF_THE_SCRIPT["copied"])
    guest.find(".prompt input").press("ControlOrMeta+v")
    assert guest.find(".prompt input").input_value() == "Donka: 7 points"
    assert serious_findings(guest.page) == []
