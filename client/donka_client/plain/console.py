"""Reads lines from a keyboard, a pipe or a file, and stops their echo, as each system does it."""

import codecs
import os
import sys
from collections import deque
from contextlib import suppress
from typing import TextIO

import trio
import webencodings

_CHUNK = 4096


def discard_output(stream: TextIO) -> None:
    """Silences a stream that nobody reads any more, or Python would complain of it at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _read_bytes(source: TextIO) -> bytes:
    # Unbuffered, because a thread left holding the buffer's lock would abort Python's exit.
    with suppress(OSError), open(source.fileno(), "rb", buffering=0, closefd=False) as raw:
        return raw.read(_CHUNK)
    return b""  # the terminal has gone


if sys.platform == "win32":
    import ctypes
    import msvcrt
    import struct
    from ctypes import wintypes

    _KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
    _ECHO_INPUT, _OPERATION_ABORTED, _CTRL_Z = 0x4, 995, "\x1a"
    _FOREVER, _KEY_EVENT = wintypes.DWORD(-1), 1
    _INPUT_RECORD = struct.Struct("=H2xi12x")
    """Reads a console event's kind, and whether its key is down."""

    def _handle(stream: TextIO) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))

    def _mode(stream: TextIO) -> int | None:
        mode = wintypes.DWORD()
        return mode.value if _KERNEL.GetConsoleMode(_handle(stream), ctypes.byref(mode)) else None

    def is_terminal(stream: TextIO | None) -> bool:
        """`isatty` is not enough, because it is true of NUL too."""
        return stream is not None and stream.isatty() and _mode(stream) is not None

    def _await_key(console: wintypes.HANDLE) -> None:
        """Waits for a key before a read begins. A read keeps the echo setting that it began with,
        and cancelling it would lose the next line."""
        record, count = ctypes.create_string_buffer(_INPUT_RECORD.size), wintypes.DWORD()
        one_record = (console, record, 1, ctypes.byref(count))
        while not _KERNEL.WaitForSingleObject(console, _FOREVER):
            if not _KERNEL.PeekConsoleInputW(*one_record):
                return
            kind, is_down = _INPUT_RECORD.unpack(record.raw)
            if count.value and kind == _KEY_EVENT and is_down:
                return
            if count.value:
                _KERNEL.ReadConsoleInputW(*one_record)

    def read_some(source: TextIO) -> bytes:
        """Returns b"" only at the end of input. Python's own read does so for Ctrl-C as well."""
        if not is_terminal(source):
            return _read_bytes(source)
        text, count = ctypes.create_unicode_buffer(_CHUNK + 1), wintypes.DWORD()
        while not count.value:
            _await_key(_handle(source))
            is_read = _KERNEL.ReadConsoleW(_handle(source), text, _CHUNK, ctypes.byref(count), None)
            if not is_read and ctypes.get_last_error() != _OPERATION_ABORTED:
                return b""
        return text.value.partition(_CTRL_Z)[0].encode(source.encoding, "replace")

    def set_echo(source: TextIO, is_on: bool) -> None:
        if (mode := _mode(source)) is not None:
            mode = mode | _ECHO_INPUT if is_on else mode & ~_ECHO_INPUT
            _KERNEL.SetConsoleMode(_handle(source), mode)

else:
    import termios

    read_some = _read_bytes

    def is_terminal(stream: TextIO | None) -> bool:
        return stream is not None and stream.isatty()

    def set_echo(source: TextIO, is_on: bool) -> None:
        with suppress(termios.error):  # not a terminal
            mode = termios.tcgetattr(source)
            mode[3] = mode[3] | termios.ECHO if is_on else mode[3] & ~termios.ECHO
            termios.tcsetattr(source, termios.TCSANOW, mode)


_LONGEST_LINE = 4096


class LineReader:
    def __init__(self, source: TextIO | None) -> None:
        self._source = source
        self._lines: deque[str] = deque()
        self._partial = ""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._has_ended = False
        self._is_hidden = False

    async def read_line(self) -> str | None:
        """Returns None at the end of input."""
        while self._source and not self._lines and not self._has_ended:
            data = await trio.to_thread.run_sync(read_some, self._source, abandon_on_cancel=True)
            self._decoder = self._decoder or _decoder_for(data, self._source.encoding)
            *whole, rest = (self._partial + self._decoder.decode(data)).split("\n")
            self._partial, self._has_ended = rest[:_LONGEST_LINE], not data
            self._lines += whole + ([rest] if rest and not data else [])
        return self._lines.popleft().strip("\r\ufeff") if self._lines else None

    def hide_typing(self, hidden: bool) -> None:
        """Keeps a password off the screen."""
        if self._source and hidden != self._is_hidden:
            set_echo(self._source, not hidden)
            self._is_hidden = hidden


def _decoder_for(first_bytes: bytes, usual: str) -> codecs.IncrementalDecoder:
    """A script that PowerShell or Notepad saved may be UTF-16, and then begins with its mark."""
    # The library's own incremental decoder would hold back a first line of under three bytes.
    _, encoding = webencodings.decode(
        first_bytes, webencodings.Encoding(usual, codecs.lookup(usual))
    )
    name: str = encoding.codec_info.name
    return codecs.getincrementaldecoder(name)("replace")
