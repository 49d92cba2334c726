"""Every screen, at every size and with text at 200%: its layout, and what axe-core makes of it."""

import pytest

from tests.web.easel import Easel, serious_findings
from tests.web.guest import DESKTOP, SIZES, SMALL_PHONE
from tests.web.tour import every_screen


@pytest.fixture(scope="module")
def screens(browser):
    return every_screen("bg")  # its words are the longer ones


@pytest.fixture(scope="module")
def easel(browser, prepared):
    with Easel(browser, prepared) as easel:
        yield easel


@pytest.mark.parametrize("text", [1, 2])
def test_every_screen_fits_every_size(screens, easel, text):
    for device in SIZES:
        easel.set_up(device, text)
        assert easel.faults(screens) == {}, device


def test_a_fault_in_a_layout_is_found(screens, easel):
    easel.set_up(SMALL_PHONE)
    easel.draw(screens["my turn"])
    easel.page.evaluate("document.querySelector('.aids').style.right = '44%'")
    easel.page.evaluate("document.querySelector('.tool-menu').style.translate = '30px'")
    planted = easel.page.evaluate("layoutFaults()")
    assert {'"Меню" is cut off', "Меню cannot be tapped"} <= {*planted}
    assert "aid button offer lies over avatar" in planted


def test_axe_finds_nothing_serious(screens, easel):
    """Axe is slow, and the screens share their parts, so they take turns at the two themes."""
    for turn, (device, theme) in enumerate([(SMALL_PHONE, "light"), (DESKTOP, "dark")]):
        easel.set_up(device, color_scheme=theme)
        for name in list(screens)[turn::2]:
            easel.draw(screens[name])
            assert serious_findings(easel.page) == [], name
