"""Takes a picture of every screen, at four sizes and in four themes, for a person to look at.

python -m tests.web.gallery FOLDER [LANGUAGE]

FOLDER/index.html shows them all.
"""

import itertools
import sys
import tempfile
from pathlib import Path

from tests.support.servers import ServerProcess
from tests.web.easel import Easel
from tests.web.guest import DESKTOP, SMALL_PHONE, TABLET, TURNED_PHONE, open_chromium
from tests.web.site import SiteProcess
from tests.web.tour import every_screen

DEVICES = {"small": SMALL_PHONE, "turned": TURNED_PHONE, "tablet": TABLET, "desktop": DESKTOP}
THEMES = {
    "light": {},
    "dark": {"color_scheme": "dark"},
    "contrast": {"color_scheme": "dark", "forced_colors": "active"},
    "large": {"text": 2},
}


def take_pictures(screens, folder):
    """Returns the files of each screen."""
    files = {name: [] for name in screens}
    with (
        tempfile.TemporaryDirectory() as data,
        ServerProcess(Path(data, "data")) as server,
        SiteProcess(server, Path(data, "web.log")) as site,
        open_chromium() as chromium,
    ):
        easel = Easel(chromium, site)
        for device, theme in itertools.product(DEVICES, THEMES):
            easel.set_up(DEVICES[device], **THEMES[theme])
            for number, (name, state) in enumerate(screens.items()):
                easel.draw(state)
                files[name].append(f"{number}-{device}-{theme}.jpg")
                easel.page.screenshot(path=folder / files[name][-1])
    return files


def main(folder, language="en"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    files = take_pictures(every_screen(language), Path(folder))
    sections = (
        f"<h2>{name}</h2>" + " ".join(f'<img src="{each}" height="400">' for each in pictures)
        for name, pictures in files.items()
    )
    Path(folder, "index.html").write_text("\n".join(sections), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
