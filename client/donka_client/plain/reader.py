"""Lines from standard input, be it a keyboard, a pipe or a file."""

import codecs
import sys
from collections import deque
from contextlib import suppress

import trio

_LONGEST_LINE = 4096


class LineReader:
    def __init__(self) -> None:
        self._lines: deque[str] = deque()
        self._partial = ""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._has_ended = sys.stdin is None
        self._is_hidden = False

    async def read_line(self) -> str | None:
        """None at the end of input."""
        while not self._lines and not self._has_ended:
            data = await trio.to_thread.run_sync(_read_some, abandon_on_cancel=True)
            self._decoder = self._decoder or _decoder_for(data)
            *whole, rest = (self._partial + self._decoder.decode(data)).split("\n")
            self._partial, self._has_ended = rest[:_LONGEST_LINE], not data
            self._lines += whole + ([rest] if rest and not data else [])
        return self._lines.popleft().strip("\r\ufeff") if self._lines else None

    def hide_typing(self, hidden: bool) -> None:
        """Keeps a password off the screen, on the systems that have termios."""
        if sys.platform != "win32" and hidden != self._is_hidden:
            import termios

            with suppress(termios.error):  # not a terminal
                mode = termios.tcgetattr(0)
                mode[3] = mode[3] & ~termios.ECHO if hidden else mode[3] | termios.ECHO
                termios.tcsetattr(0, termios.TCSANOW, mode)
            self._is_hidden = hidden


def _read_some() -> bytes:
    # Unbuffered, because a thread left holding the buffer's lock would abort Python's exit.
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw:
        return raw.read(_LONGEST_LINE)
    return b""  # the terminal has gone


def _decoder_for(first_bytes: bytes) -> codecs.IncrementalDecoder:
    """A script that PowerShell or Notepad saved may be UTF-16."""
    is_utf16 = first_bytes.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return codecs.getincrementaldecoder("utf-16" if is_utf16 else sys.stdin.encoding)("replace")
