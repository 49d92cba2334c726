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
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    # Safari before 15.4 does not count a WebSocket to the same host as 'self'.
    "connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_STYLES = (
    "colours base controls chat cards hand places table table-sizes page options blocks grids "
    "sign-in contrast"
)
"""The style sheets are sent as one, in this order, since each request costs a round trip."""


class Files:
    def __init__(self) -> None:
        folder = resources.files(__package__) / "static"
        files = {
            each.name: each.read_bytes()
            for each in folder.iterdir()
            if PurePath(each.name).suffix in _TYPES
        }
        files["style.css"] = b"".join(files.pop(f"{name}.css") for name in _STYLES.split())
        words = {language: for_the_script(language) for language in LANGUAGES}
        files["words.js"] = f"export default {json.dumps(words, ensure_ascii=False)};\n".encode()
        self.version = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]
        page = Template(files.pop("index.html").decode())
        # The pictures go inside the page, since some browsers' policy stops <use> reaching a file.
        pictures = (files.pop("deck.svg") + files.pop("icons.svg")).decode()
        modules = sorted(name for name in files if name.endswith(".js") and name != "too-old.js")
        for language in LANGUAGES:
            t = Words(language)
            files[f"{language}.html"] = page.substitute(
                language=language,
                version=self.version,
                modules="".join(f'<link rel="modulepreload" href="{name}" />' for name in modules),
                pictures=pictures,
                title=escape(t(menus.DONKA)),
                needs_script=escape(t(browser.NEEDS_SCRIPT)),
                too_old=escape(t(browser.TOO_OLD)),
            ).encode()
            files[f"{language}.webmanifest"] = json.dumps(_manifest(t)).encode()
        self._plain = files
        self._packed = {name: gzip.compress(body) for name, body in files.items()}

    def answer(self, request: Request, name: str, hosts: list[str]) -> Response | None:
        """Returns None if there is no such file. The caller has checked that `hosts` are ours."""
        name = name or f"{preferred_language(header(request, 'Accept-Language'))}.html"
        if name not in self._plain:
            return None
        tag, is_packed = f'W/"{self.version}-{name}"', "gzip" in header(request, "Accept-Encoding")
        sockets = " ".join(f"ws://{host} wss://{host}" for host in hosts if "[" not in host)
        headers = Headers(
            {
                "Content-Type": _TYPES[PurePath(name).suffix],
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


def _manifest(t: Words) -> dict[str, object]:
    """A phone reads this to put the page on its home screen."""
    return {
        "name": t(menus.DONKA),
        "description": t(menus.TAGLINE),
        "start_url": "./",
        "display": "standalone",
        "background_color": "#0a2a20",
        "theme_color": "#0a2a20",
        "icons": [
            {"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
        ],
    }


def header(request: Request, name: str) -> str:
    return ",".join(request.headers.get_all(name))
