"""Messages to frames and back: a 4-byte big-endian length, then one msgpack map."""

from collections.abc import Sequence
from typing import Any, cast

import msgpack

from donka_protocol import schema
from donka_protocol.errors import Code, Refusal
from donka_protocol.events import Event
from donka_protocol.limits import MAX_NESTING, MAX_REPLY_BYTES, MAX_REQUEST_BYTES
from donka_protocol.replies import Reply, Table
from donka_protocol.requests import Request
from donka_protocol.views import OwnView, View

_HEADER_BYTES = 4
_SCALARS = frozenset({str, bytes, int, float, bool, type(None)})

# Making a packer costs more than packing a view, so one is shared: `encode` is not thread-safe.
_packer = msgpack.Packer(default=schema.as_map, unicode_errors="replace")


class BadFrame(Refusal):
    """The other side does not speak the protocol, so nothing after this can be trusted."""

    def __init__(self, problem: str) -> None:
        super().__init__(Code.BAD_FRAME, f"Bad frame: {problem}.")


def encode(message: Request | Reply) -> bytes:
    return _framed(_packer.pack(message))


def encode_update(public: View, own: OwnView | None, events: Sequence[Event]) -> bytes:
    """One viewer's `table` frame. A spectator has no view of their `own`."""
    view = {**vars(public), **(own or {})}
    return _framed(_packer.pack({"type": Table.tag, "view": view, "events": events}))


def _framed(payload: bytes) -> bytes:
    return len(payload).to_bytes(_HEADER_BYTES) + payload


class FrameReader:
    """Cuts a stream of bytes into maps. It holds at most one frame and one read's worth more."""

    def __init__(self, max_bytes: int, max_items: int) -> None:
        self._max_bytes, self._max_items = max_bytes, max_items
        self._buffer = bytearray()

    @classmethod
    def for_requests(cls) -> "FrameReader":
        return cls(MAX_REQUEST_BYTES, max_items=256)

    @classmethod
    def for_replies(cls) -> "FrameReader":
        return cls(MAX_REPLY_BYTES, max_items=4096)

    @property
    def is_empty(self) -> bool:
        return not self._buffer

    def feed(self, data: bytes | bytearray) -> None:
        self._buffer += data

    def next_frame(self) -> dict[str, Any] | None:
        """The next whole frame, or None until more is fed. Raises `BadFrame`."""
        if len(self._buffer) < _HEADER_BYTES:
            return None
        length = int.from_bytes(self._buffer[:_HEADER_BYTES])
        if length > self._max_bytes:
            raise BadFrame(f"the limit is {self._max_bytes} bytes")
        end = _HEADER_BYTES + length
        if len(self._buffer) < end:
            return None
        payload = self._buffer[_HEADER_BYTES:end]
        del self._buffer[:end]
        return self._unpack(payload)

    def _unpack(self, payload: bytearray) -> dict[str, Any]:
        try:
            # msgpack reserves room for a declared length before it sees the items.
            frame = msgpack.unpackb(
                payload,
                max_array_len=self._max_items,
                max_map_len=self._max_items,
                max_str_len=len(payload),
                max_bin_len=len(payload),
                max_ext_len=0,
            )
        except ValueError:
            raise BadFrame(
                f"it is not one msgpack value with lists and maps of up to {self._max_items} items"
            ) from None
        if type(frame) is not dict:
            raise BadFrame("it is not a map")
        _check_plain(frame, MAX_NESTING)
        return frame


def _check_plain(value: Any, levels_left: int) -> None:
    """Refuses what msgpack's own limits let by: depth, binary keys, and empty extensions."""
    if levels_left == 0:
        raise BadFrame(f"it nests deeper than {MAX_NESTING} levels")
    if type(value) is dict:
        if any(type(key) is not str for key in value):
            raise BadFrame("a key is not a string")
        value = value.values()
    elif type(value) is not list:
        raise BadFrame("it holds an extension type")
    for item in value:
        if type(item) not in _SCALARS:
            _check_plain(item, levels_left - 1)


def decode_request(frame: dict[str, Any]) -> Request:
    """Raises a `Refusal` that names the field at fault."""
    try:
        return cast(Request, schema.reader(Request)(frame))
    except schema.Mismatch as error:
        raise Refusal(Code.BAD_REQUEST, f"Bad request: {error}.") from None


def decode_reply(frame: dict[str, Any]) -> Reply | None:
    """None for a message from a later version. Raises `BadFrame`."""
    try:
        return cast(Reply, schema.reader(Reply)(frame))
    except schema.UnknownTag:
        return None
    except schema.Mismatch as error:
        raise BadFrame(str(error)) from None
