"""Phones as people have them: slow links, hasty fingers, small screens and other themes."""

import json
import re
from pathlib import Path
from urllib.parse import urljoin

from donka_client.text import browser, commands, people
from donka_client.web import files

# Holds back what the page sends, until `release()`.
HOLD_BACK = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (data) { held.push([this, data]); };
    window.release = () => {
        WebSocket.prototype.send = send;
        for (const [socket, data] of held) socket.send(data);
    };
}"""
END_FLIGHTS = 'document.querySelector(".hand").getAnimations({subtree: true}).map(a => a.finish())'


def test_a_tap_shows_before_its_answer_and_a_move_that_fails_comes_back(prepared, dealt):
    guest = dealt()
    guest.page.evaluate(HOLD_BACK)
    for card in ("2H", "3H", "4H"):
        guest.raise_card(card)
    guest.touch_card("QS")
    guest.touch(guest.find(".pass"))
    guest.find(".leaving").first.wait_for()
    assert guest.find(".leaving").count() == guest.find(".raised").count() == 3
    guest.page.evaluate("release()")
    guest.until(".pass", is_there=False)
    guest.play_until("play")
    assert "QS" in guest.hand()

    def has_landed_on(place):
        guest.page.evaluate(END_FLIGHTS)
        card, goal = (guest.find(each).bounding_box() for each in (".held .is-2C", place))
        return abs(card["y"] - goal["y"]) < 20

    guest.page.evaluate(HOLD_BACK)
    guest.page.emulate_media(reduced_motion="no-preference")
    guest.raise_card("2C")
    guest.touch_card("2C")
    guest.find(".leaving").wait_for()
    assert has_landed_on(".spot.south")
    guest.page.evaluate("WebSocket.prototype.send = function () { this.close(); }")
    guest.touch(guest.find(".tool-menu"))
    guest.until(".leaving", is_there=False)
    assert has_landed_on(".held[data-card='2C']")


def test_neither_a_double_tap_nor_a_held_enter_acts_twice(dealt):
    guest = dealt()
    menu = guest.find(".tool-menu").bounding_box()
    is_shielded = guest.page.evaluate(
        """({ x, y }) => new Promise((resolve) => {
            const look = () => resolve(document.elementFromPoint(x + 9, y + 9).id === "shield");
            new MutationObserver(() => document.querySelector(".cover") && look())
                .observe(document.body, { subtree: true, childList: true });
            const tap = { bubbles: true, detail: 1, clientX: x + 9, clientY: y + 9 };
            document.querySelector(".tool-menu").dispatchEvent(new MouseEvent("click", tap));
        })""",
        menu,
    )
    assert is_shielded
    guest.close_page()
    for _ in range(4):
        guest.page.keyboard.down("Enter")
    guest.page.keyboard.up("Enter")
    guest.page.keyboard.press("F3")
    guest.find(".cover").wait_for()
    assert guest.find(".raised").count() == 1


def test_chat_stays_where_it_is_read_and_says_when_it_is_my_turn(dealt):
    guest = dealt()
    guest.tap(commands.SAY)
    field, feed = guest.find(".side input"), guest.find(".feed")
    assert guest.find(".side .call").inner_text().startswith("Choose three")

    def say(text):
        field.fill(text)
        field.press("Enter")
        feed.locator(".chat:not(.unsent)").get_by_text(text).wait_for(state="attached")

    for letter in "abc":
        say(f"{letter}eep " * 39)
    assert feed.evaluate("feed => feed.scrollTop") > 40
    feed.evaluate("feed => feed.scrollTop = 0")
    say("שלום, Ana")
    assert feed.evaluate("feed => feed.scrollTop") == 0
    assert "שלום, Ana" in feed.locator("bdi").last.inner_text()

    field.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    assert field.is_visible()


def test_cards_keep_their_colours_in_every_theme(dealt):
    guest = dealt()
    paint = """(card) => {
        const { fill, backgroundImage, colorScheme } = getComputedStyle(card);
        return [fill, backgroundImage, colorScheme];
    }"""
    usual = guest.find(".held .is-2H").evaluate(paint)
    assert "gradient" in usual[1] and set(usual[2].split()) == {"only", "light"}
    for theme in ({"color_scheme": "dark"}, {"forced_colors": "active"}):
        guest.page.emulate_media(**theme)
        assert guest.find(".held .is-2H").evaluate(paint) == usual


def test_the_password_can_be_shown(locked, arrive):
    guest = arrive(locked)
    guest.answer("Ana")
    guest.find("input[type=password]").fill("kupa ")
    guest.tap(browser.OF_THE_SCRIPT["showPassword"])
    assert guest.find("input[type=text]").input_value() == "kupa "


def test_the_page_can_be_installed_and_an_old_browser_is_told(prepared, arrive):
    guest = arrive(prepared, language="bg")
    guest.sees(people.ASK_NAME)
    assert guest.find("#too-old").is_hidden()
    found = guest.page.context.new_cdp_session(guest.page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["name"]) == ([], "Донка")
    icon = guest.page.request.get(urljoin(found["url"], manifest["icons"][0]["src"]))
    assert icon.headers["content-type"] == "image/png"

    guest.page.add_init_script("CSS.supports = (condition) => !condition.includes('anywhere')")
    guest.page.reload()
    assert guest.find("#too-old").inner_text() == browser.TOO_OLD.bg
    assert guest.find("#too-old").is_visible() and guest.find("#app").is_hidden()


def test_the_page_uses_nothing_that_an_iphone_with_ios_15_lacks():
    too_new = r"\d(cq|[dsl]v)[a-z]|@container|@layer|:has\(|\.at\(|findLast|\(\?<[=!]"
    for path in Path(files.__file__).with_name("static").glob("*.*s"):
        assert re.findall(too_new, path.read_text("utf-8")) == [], path.name
