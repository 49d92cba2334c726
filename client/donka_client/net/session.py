"""The conversation with a server, which outlasts any one connection. This module does no I/O."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import trio

from donka_client.net.followed import Followed
from donka_client.text import errors
from donka_client.text.phrase import Phrase
from donka_client.text.trouble import Trouble
from donka_protocol import replies, requests
from donka_protocol.errors import Code
from donka_protocol.replies import Reply
from donka_protocol.requests import Request
from donka_protocol.views import View

R = TypeVar("R", bound=Reply)

_VERBATIM = Phrase("{message}", "{message}")
_SHUT_OUT = (Code.BANNED, Code.PASSWORD_REQUIRED, Code.SIGNED_OUT)


class Refused(Trouble):
    """The server said no. A code that has no phrase is explained in the server's words."""

    def __init__(self, error: replies.Error) -> None:
        usual = errors.REFUSALS.get(error.code, _VERBATIM)
        super().__init__(
            errors.MERGE_OBSTACLES.get(error.cause or "", usual), message=error.message
        )
        self.code, self.is_final = error.code, error.code in _SHUT_OUT


class Session:
    def __init__(self, on_news: Callable[[Reply], None], has_company: bool = True) -> None:
        """`on_news` gets every reply that nobody is waiting for."""
        self.has_company = has_company
        """False on a server that the client started for playing alone. There the player sees games
        rather than tables, and is offered no chat, clocks or tournaments."""
        self.server_name = ""
        self.key: str | None = None
        """The fingerprint of the server's key. A game alone has none to show, and nor has a link
        that never leaves the host."""
        self.me = replies.Welcome("", "", "")
        self.was_claimed = False
        """Whether the player has just been let in on this device, by a claim."""
        self.view: View | None = None
        """The newest view of the table, which the display may not have reached yet."""
        self.lobby = replies.Lobby((), 0)
        self.tournament: replies.Tournament | None = None
        """The latest news of the tournament that the player is in, or has just been in."""
        self._on_news = on_news
        self._transmit: Callable[[Request], None] | None = None
        self._refs = itertools.count(1)
        self._askers: dict[int, trio.MemorySendChannel[Reply]] = {}
        self._followed: dict[int, Followed[Any]] = {}

    @property
    def is_online(self) -> bool:
        return self._transmit is not None

    @property
    def entered(self) -> replies.Tournament | None:
        """The unfinished tournament that the player is in."""
        news = self.tournament
        return news if news and news.entered and news.phase != "over" else None

    def connected(self, me: replies.Welcome, transmit: Callable[[Request], None]) -> None:
        self.me, self._transmit = me, transmit
        self.tournament = None  # if it is still on, the server will say so
        for ref in self._followed:
            self._ask_to_follow(ref)
        self._on_news(me)

    def disconnected(self) -> None:
        self._transmit = None
        for asker in self._askers.values():
            asker.close()
        self._askers.clear()

    def receive(self, reply: Reply) -> None:
        if isinstance(reply, replies.Renamed):
            self.me = replace(self.me, name=reply.name)
        elif isinstance(reply, replies.Admin):
            self.me = replace(self.me, admin=reply.admin)
        elif isinstance(reply, replies.Moved):
            self.me = replace(self.me, urls=reply.urls, addresses=reply.addresses)
        ref = getattr(reply, "ref", None)
        if type(ref) is int:
            if ref in self._askers:
                self._askers[ref].send_nowait(reply)
            elif followed := self._followed.get(ref):
                if isinstance(reply, replies.Error):
                    followed.on_refusal(Refused(reply))
                elif type(reply) is type(followed.now):
                    followed.now = reply
                    followed.on_change()
            return
        if isinstance(reply, replies.Table):
            self.view = reply.view
        elif isinstance(reply, replies.Lobby):
            self.view, self.lobby = None, reply
        elif isinstance(reply, replies.Tournament):
            self.tournament = reply
        self._on_news(reply)

    def send(self, request: Request) -> None:
        """Sends without waiting. A refusal comes back as news."""
        if self._transmit is None:
            raise Trouble(errors.OFFLINE)
        self._transmit(request)

    async def do(self, *batch: Request) -> None:
        """Returns once all have taken effect, or raises the first refusal."""
        # A success carries no ref, but answers come in order, so the pong follows them all.
        await self.ask(requests.Ping(), replies.Pong, after=batch)

    async def ask(
        self,
        request: Request,
        kind: type[R],
        on_progress: Callable[[replies.Progress], None] | None = None,
        after: Sequence[Request] = (),
    ) -> R:
        """Sends `request`, `after` any others. Returns its answer, or raises the first refusal."""
        ref = next(self._refs)
        # The channel needs no bound, because it is emptied after every read.
        self._askers[ref], answers = trio.open_memory_channel[Reply](math.inf)
        try:
            for each in (*after, request):
                self.send(replace(each, ref=ref))
            async for answer in answers:
                if isinstance(answer, kind):
                    return answer
                if isinstance(answer, replies.Error):
                    raise Refused(answer)
                if isinstance(answer, replies.Progress) and on_progress:
                    on_progress(answer)
        finally:
            self._askers.pop(ref, None)
        raise Trouble(errors.OFFLINE)

    async def look_up(self, request: Request, kind: type[R]) -> Followed[R]:
        """Asks for a page that can change. The scene that shows it then calls `follow`."""
        return Followed(request, await self.ask(request, kind))

    def follow_only(self, pages: Iterable[Followed[Any]]) -> None:
        """Has the server keep `pages` up to date, and no others. It follows one request of each
        type, so the last of a type is the one kept."""
        wanted = {page.request.tag: page for page in pages}
        for ref, old in list(self._followed.items()):
            if wanted.get(old.request.tag) is not old:
                del self._followed[ref]
                if self.is_online and old.request.tag not in wanted:
                    self.send(requests.Unfollow(old.request.tag, ref=ref))
        for page in wanted.values():
            if page not in self._followed.values():
                self._followed[ref := next(self._refs)] = page
                self._ask_to_follow(ref)

    def _ask_to_follow(self, ref: int) -> None:
        if self.is_online:
            request: Any = self._followed[ref].request
            self.send(replace(request, ref=ref, follow=True))
