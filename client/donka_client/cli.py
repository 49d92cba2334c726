"""The `donka-client` command."""

import argparse
import io
import os
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
import trio

from donka_client.glyphs import can_encode
from donka_client.journey import Ending, Surroundings, Wishes, play
from donka_client.keyring import Keyring
from donka_client.net.address import parse_address
from donka_client.settings import Settings, tidy_name
from donka_client.storage import JsonFile
from donka_client.text import errors, places, usage
from donka_client.text.phrase import LANGUAGES
from donka_client.text.words import Words, system_language
from donka_client.ui import Trouble
from donka_protocol.errors import Code

_FOLDERS = platformdirs.PlatformDirs("donka", appauthor=False)


def main() -> int:
    return run(sys.argv[1:], usual_surroundings())


def usual_surroundings() -> Surroundings:
    data = _FOLDERS.user_data_path
    return Surroundings(
        Settings(JsonFile(_FOLDERS.user_config_path / "settings.json")),
        Keyring(JsonFile(data / "client" / "servers.json")),
        export_folders=[Path(), data / "exports"],
    )


def run(arguments: Sequence[str], surroundings: Surroundings) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    shows_cyrillic = can_encode(places.DONKA.bg, sys.stdout.encoding)
    language = surroundings.settings.now.language or system_language()
    t = Words(language if shows_cyrillic else "en")
    if shows_cyrillic and re.search(r"--lang[ =]bg\b", " ".join(arguments)):
        t.language = "bg"  # so that --help obeys --lang too
    flags = _parser(t).parse_args(arguments)
    if flags.lang == "bg" and not shows_cyrillic:
        print(t(errors.NO_CYRILLIC), file=sys.stderr)
    elif flags.lang:
        t.language = flags.lang
        surroundings.settings.change(language=flags.lang)
    t.spoken = flags.plain or not _has_a_screen()
    try:
        wishes = _wishes(flags)
    except Trouble as trouble:
        print(trouble.explain(t), file=sys.stderr)
        return 2
    try:
        ending = _play(t, wishes, surroundings)
    except KeyboardInterrupt:  # before or after the client itself listens for it
        return 130
    except Exception:
        ending = Ending(t(errors.CRASHED, path=_save_traceback()), failed=True)
    if ending.words:
        with suppress(OSError):  # the terminal may be gone
            print(ending.words, file=sys.stderr if ending.failed else sys.stdout, flush=True)
    return int(ending.failed)


def _parser(t: Words) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("donka-client", description=t(usage.ABOUT), allow_abbrev=False)
    parser.add_argument("host", nargs="?", metavar="HOST[:PORT]", help=t(usage.HOST))
    parser.add_argument("--name", metavar="TEXT", help=t(usage.NAME))
    parser.add_argument("--join", metavar="TABLE", help=t(usage.JOIN))
    parser.add_argument("--password", metavar="TEXT", help=t(usage.PASSWORD))
    parser.add_argument("--lang", choices=LANGUAGES, type=str.lower, help=t(usage.LANG))
    parser.add_argument("--plain", action="store_true", help=t(usage.PLAIN))
    parser.add_argument("--solo", action="store_true", help=t(usage.SOLO))
    parser.add_argument("--deals", metavar="FILE", type=Path, help=t(usage.DEALS))
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help=t(usage.VERSION))
    return parser


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"{parser.prog} {version('donka')}")
        parser.exit()


def _wishes(flags: argparse.Namespace) -> Wishes:
    if flags.solo and (flags.host is not None or flags.join is not None):
        raise Trouble(usage.SOLO_IS_ALONE)
    if flags.deals and not flags.solo:
        raise Trouble(usage.DEALS_NEED_SOLO)
    name = None if flags.name is None else tidy_name(flags.name)
    if flags.name is not None and name is None:
        raise Trouble(errors.REFUSALS[Code.BAD_NAME])
    address = None if flags.host is None else parse_address(flags.host)
    return Wishes("solo" if flags.solo else address, flags.join, flags.password, flags.deals, name)


def _has_a_screen() -> bool:
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return is_terminal and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def _play(t: Words, wishes: Wishes, surroundings: Surroundings) -> Ending:
    # Each mode is imported only when chosen: the plain one starts without prompt_toolkit.
    if t.spoken:
        from donka_client.plain.mode import PlainMode

        return trio.run(play, PlainMode(t), t, wishes, surroundings)
    from donka_client.screen.mode import FullScreen

    screen = FullScreen(surroundings.settings)
    return screen.run(partial(play, screen, t, wishes, surroundings))


def _save_traceback() -> Path:
    import tempfile

    for folder in (_FOLDERS.user_log_path, Path(tempfile.gettempdir())):
        path = folder / "donka-client-crash.log"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            path.write_text(traceback.format_exc(), encoding="utf-8", errors="replace")
            break
    return path
