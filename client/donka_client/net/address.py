"""HOST[:PORT], as people type and paste it."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

import trio

from donka_client.text import errors
from donka_client.text.trouble import Trouble
from donka_protocol.addresses import with_port
from donka_protocol.limits import DEFAULT_PORT
from donka_protocol.text import clean

Dial: TypeAlias = Callable[[str, int], Awaitable[trio.abc.Stream]]

_QUOTES = " \"'`„“”"
_FORMS = (
    r"\[(?P<host>[^\]\s]+)\](?::(?P<port>[0-9]{1,5}))?",  # [::1]:7652
    r"(?P<host>[\w.-]+)(?::(?P<port>[0-9]{1,5}))?",  # laptop.local:7652
    r"(?P<host>[0-9a-fA-F.]*:[0-9a-fA-F.]*:[0-9a-fA-F.:]*(?:%\S+)?)(?P<port>)",  # fe80::1%eth0
)


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return self.host if self.port == DEFAULT_PORT else with_port(*self)


def parse_address(typed: str) -> Address:
    # The server prints a whole command, and someone will paste it whole, or out of a sentence.
    text = (
        clean(typed).strip().removeprefix("donka-client ").lstrip(_QUOTES).rstrip(f"{_QUOTES}/.,;")
    )
    for form in _FORMS:
        match = re.fullmatch(form, text)
        if match and 0 < (port := int(match["port"] or DEFAULT_PORT)) < 2**16:
            return Address(match["host"], port)
    raise Trouble(errors.BAD_ADDRESS, address=text[:60])
