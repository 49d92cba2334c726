"""The value of `--url`: the address at which guests open the page."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from donka_process.command import UsageError

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")
_USUAL_PORTS = {"http": 80, "https": 443}


class PublicUrl(NamedTuple):
    """It is spelled as a browser spells it in its requests."""

    scheme: str
    host: str
    """The name, with the port unless that is the scheme's usual one."""
    path: str
    """It begins and ends with a slash."""

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    def __str__(self) -> str:
        return self.origin + self.path


def parse_url(typed: str) -> PublicUrl:
    try:
        return _parse(typed)
    except ValueError:
        example = "https://games.example/donka/"
        raise UsageError(f"--url {typed!r} is not an address like {example}") from None


def _parse(typed: str) -> PublicUrl:
    url = urlsplit(typed.strip())
    if url.scheme not in _USUAL_PORTS or url.query or url.fragment or "@" in url.netloc:
        raise ValueError(typed)
    name = (url.hostname or "").encode("idna").decode()
    host = f"[{ipaddress.ip_address(name)}]" if ":" in name else name
    if url.port not in (None, _USUAL_PORTS[url.scheme]):
        host += f":{url.port}"
    if not name_in(host):
        raise ValueError(typed)
    path = quote(url.path, safe="/%!$&'()*+,;=:@")
    return PublicUrl(url.scheme, host, path.rstrip("/") + "/")


def name_in(host: str) -> str:
    """The name or address without its port. It is empty if `host` is malformed."""
    parts = _HOST.fullmatch(host)
    return (parts["v6"] or parts["name"].removesuffix(".")) if parts else ""
