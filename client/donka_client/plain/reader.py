"""Lines of input, be it a keyboard, a pipe or a file."""

import codecs
from collections import deque
from typing import TextIO

import trio
import webencodings

from donka_client.plain.console import read_some, set_echo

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
