"""The `donka-client` command. Only this file reads the process: flags, streams and the rest."""

import argparse
import gc
import getpass
import locale
import math
import os
import re
import signal
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
import trio

from donka_client.app.environment import Arguments, Environment
from donka_client.app.main import Client, Ending, open_client
from donka_client.net.address import parse_address
from donka_client.net.discovery import LAN
from donka_client.plain.console import discard_output, is_terminal
from donka_client.profile.exports import save_in
from donka_client.profile.json_file import JsonFile
from donka_client.profile.keyring import Keyring
from donka_client.profile.settings import Settings
from donka_client.scenes.people.names import checked_name
from donka_client.text import commands, errors, menus, usage
from donka_client.text.phrase import LANGUAGES
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words, system_language
from donka_client.ui.glyphs import can_encode
from donka_client.ui.stack import Display
from donka_process.command import prepare_streams
from donka_protocol import VERSION
from donka_protocol.limits import MAX_NAME
from donka_protocol.text import tidy_name

_FOLDERS = platformdirs.PlatformDirs("donka", appauthor=False)


def main() -> int:
    return run(sys.argv[1:], usual_environment())


def usual_environment() -> Environment:
    data = _FOLDERS.user_data_path
    report, troubles = trio.open_memory_channel[Trouble](math.inf)
    return Environment(
        Settings(JsonFile(_FOLDERS.user_config_path / "settings.json", report.send_nowait)),
        Keyring(JsonFile(data / "client" / "servers.json", report.send_nowait)),
        troubles,
        partial(save_in, [Path(), data / "exports"]),
        LAN,
        _login_name(),
    )


def run(words: Sequence[str], environment: Environment) -> int:
    prepare_streams()
    shows_cyrillic = can_encode(menus.DONKA.bg, sys.stdout.encoding)
    language = environment.settings.now.language or system_language(_locale_variables())
    t = Words(language if shows_cyrillic else "en")
    if shows_cyrillic and re.search(r"--lang[ =]bg\b", " ".join(words)):
        t.language = "bg"  # so that --help obeys --lang too
    flags = _parser(t).parse_args(words)
    if flags.lang == "bg" and not shows_cyrillic:
        print(t(errors.NO_CYRILLIC), file=sys.stderr)
    elif flags.lang:
        t.language = flags.lang
        environment.settings.change(language=flags.lang)
    t.spoken = flags.plain or not _has_a_screen()
    try:
        arguments = _arguments(flags)
    except Trouble as trouble:
        print(trouble.explain(t), file=sys.stderr)
        return 2
    try:
        ending = _play(t, arguments, environment)
    except KeyboardInterrupt:  # it came while the client was not listening for it
        return 130
    except Exception:
        ending = Ending(t(errors.CRASHED, path=_save_traceback()), failed=True)
    if ending.words:
        stream = sys.stderr if ending.failed else sys.stdout
        try:
            print(ending.words, file=stream, flush=True)
        except OSError:
            discard_output(stream)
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
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {VERSION}", help=t(usage.VERSION)
    )
    return parser


def _arguments(flags: argparse.Namespace) -> Arguments:
    if flags.solo and (flags.host is not None or flags.join is not None):
        raise Trouble(usage.SOLO_IS_ALONE)
    if flags.deals and not flags.solo:
        raise Trouble(usage.DEALS_NEED_SOLO)
    name = None if flags.name is None else checked_name(flags.name)
    address = None if flags.host is None else parse_address(flags.host)
    return Arguments(
        "solo" if flags.solo else address, flags.join, flags.password, flags.deals, name
    )


def _has_a_screen() -> bool:
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and not is_dumb


def _login_name() -> str:
    try:
        login = getpass.getuser()
    except (OSError, KeyError, ImportError):  # a user that the system has no name for
        login = ""
    return tidy_name(login[:MAX_NAME]) or "Guest"


def _locale_variables() -> Mapping[str, str]:
    if sys.platform == "win32":
        import ctypes

        # `locale.getlocale` would give the language of dates and numbers, not of the menus.
        language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return {"LANG": locale.windows_locale.get(language, ""), **os.environ}
    else:
        return os.environ


def _play(t: Words, arguments: Arguments, environment: Environment) -> Ending:
    async def play(display: Display) -> Ending:
        async with trio.open_nursery() as nursery:
            async with open_client(display, t, arguments, environment) as client:
                nursery.start_soon(_heed_signals, client)
                ending = await client.run()
            nursery.cancel_scope.cancel()
        return ending

    # Each display is imported only when chosen: the plain one starts without prompt_toolkit.
    if t.spoken:
        from donka_client.plain.display import PlainDisplay

        return trio.run(play, PlainDisplay(t, sys.stdin, sys.stdout))
    gc.disable()  # imports make many objects and no garbage, so collecting only slows the start
    from donka_client.screen.display import FullScreen

    gc.freeze()
    gc.enable()
    return trio.run(play, FullScreen(environment.settings, os.environ))


async def _heed_signals(client: Client) -> None:
    fatal, display = [signal.SIGTERM], client.ui.display
    if sys.platform == "win32":
        fatal += [signal.SIGBREAK]
    else:
        fatal += [signal.SIGHUP, signal.SIGQUIT]
    with trio.open_signal_receiver(signal.SIGINT, *fatal) as received:
        async for number in received:
            if number == signal.SIGINT and display.sense == "heard" and display.is_watched:
                client.ui.perform(commands.QUIT)  # in plain mode, this is the Ctrl-C key
            else:
                client.stop()


def _save_traceback() -> Path:
    import tempfile

    for folder in (_FOLDERS.user_log_path, Path(tempfile.gettempdir())):
        path = folder / "donka-client-crash.log"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            path.write_text(traceback.format_exc(), encoding="utf-8", errors="replace")
            break
    return path
