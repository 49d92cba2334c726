"""Every screen, at every size and with text at 200%: its layout, and what axe-core makes of it."""

import itertools

from tests.web.easel import Easel, serious_findings
from tests.web.guest import DESKTOP, SIZES, SMALL_PHONE
from tests.web.tour import every_screen


def test_every_screen_fits_every_size_and_is_accessible(browser, prepared):
    screens, faults = every_screen("bg"), {}  # its words are the longer ones
    with Easel(browser, prepared) as easel:
        for device, text in itertools.product(SIZES, (1, 2)):
            easel.set_up(device, text)
            faults[*device["viewport"].values(), text] = easel.faults(screens)

        # Axe is slow, and the screens share their parts, so they take turns at the two themes.
        for turn, (device, theme) in enumerate([(SMALL_PHONE, "light"), (DESKTOP, "dark")]):
            easel.set_up(device, color_scheme=theme)
            for name in list(screens)[turn::2]:
                easel.draw(screens[name])
                faults[name, theme] = serious_findings(easel.page)
        assert {where: found for where, found in faults.items() if found} == {}

        easel.set_up(SMALL_PHONE)
        easel.draw(screens["my turn"])
        easel.page.evaluate("document.querySelector('.aid').style.right = '44%'")
        easel.page.evaluate("document.querySelector('.tool-menu').style.translate = '30px'")
        planted = easel.page.evaluate("layoutFaults()")
        assert {"aid lies over avatar", '"Меню" is cut off', "Меню cannot be tapped"} <= {*planted}
