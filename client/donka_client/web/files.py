"""The page and its files. They are read once at the start, so no request reaches the disk."""

import gzip
import hashlib
import json
from html import escape
from http import HTTPStatus
from importlib import resources
from pathlib import PurePath
from string import Template

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from donka_client.text import browser, menus
from donka_client.text.phrase import LANGUAGES
from donka_client.text.words import Words
from donka_client.web.words import for_the_script, preferred_language

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    # Safari before 15.4 does not count a WebSocket to the same host as 'self'.
    "connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


class Files:
    def __init__(self) -> None:
        folder = resources.files(__package__) / "static"
        texts = {
            each.name: each.read_text("utf-8")
            for each in folder.iterdir()
            if PurePath(each.name).suffix in _TYPES
        }
        words = {language: for_the_script(language) for language in LANGUAGES}
        texts["words.js"] = f"export default {json.dumps(words, ensure_ascii=False)};\n"
        self.version = hashlib.sha256(repr(sorted(texts.items())).encode()).hexdigest()[:16]
        page = Template(texts.pop("index.html"))
        # The pictures go inside the page, since some browsers' policy stops <use> reaching a file.
        pictures = texts.pop("deck.svg") + texts.pop("icons.svg")
        for language in LANGUAGES:
            t = Words(language)
            texts[f"{language}.html"] = page.substitute(
                language=language,
                version=self.version,
                pictures=pictures,
                title=escape(t(menus.DONKA)),
                needs_script=escape(t(browser.NEEDS_SCRIPT)),
            )
        self._plain = {name: text.encode() for name, text in texts.items()}
        self._packed = {name: gzip.compress(body) for name, body in self._plain.items()}

    def answer(self, request: Request, name: str, hosts: list[str]) -> Response | None:
        """Returns None if there is no such file. The caller has checked that `hosts` are ours."""
        name = name or f"{preferred_language(header(request, 'Accept-Language'))}.html"
        if name not in self._plain:
            return None
        tag, is_packed = f'W/"{self.version}-{name}"', "gzip" in header(request, "Accept-Encoding")
        sockets = " ".join(f"ws://{host} wss://{host}" for host in hosts if "[" not in host)
        headers = Headers(
            {
                "Content-Type": f"{_TYPES[PurePath(name).suffix]}; charset=utf-8",
                "Content-Security-Policy": _POLICY.format(sockets=sockets),
                "X-Content-Type-Options": "nosniff",
                "Referrer-Policy": "no-referrer",
                "Cache-Control": "no-cache",
                "ETag": tag,
                "Vary": "Accept-Encoding, Accept-Language",
                "Connection": "close",
            }
        )
        if header(request, "If-None-Match") == tag:
            return Response(HTTPStatus.NOT_MODIFIED, HTTPStatus.NOT_MODIFIED.phrase, headers)
        body = (self._packed if is_packed else self._plain)[name]
        headers["Content-Length"] = str(len(body))
        if is_packed:
            headers["Content-Encoding"] = "gzip"
        return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, headers, body)


def header(request: Request, name: str) -> str:
    return ",".join(request.headers.get_all(name))
