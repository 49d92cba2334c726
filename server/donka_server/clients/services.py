"""The parts of the server that a request's handler can ask for."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import trio

from donka_protocol.requests import Request
from donka_server.clients.accounts.administration import Administration
from donka_server.clients.accounts.names import Names
from donka_server.clients.session import Session, SessionContext
from donka_server.clients.study.par import Par
from donka_server.clients.study.reviews import Reviews
from donka_server.live.tables import Tables
from donka_server.net.quota import NEW_PLAYERS, Quota
from donka_server.thinking.coach import Coach

T = TypeVar("T")


class Services(SessionContext):
    def __init__(
        self, tables: Tables, coach: Coach, roster: dict[str, Session], nursery: trio.Nursery
    ) -> None:
        super().__init__(tables, coach, roster, nursery)
        self.names = Names(self)
        self.administration = Administration(self, self.names)
        self.par = Par(tables.context, nursery)
        self.reviews = Reviews(self.store, self.loader, coach)
        self.new_players = Quota("new players", NEW_PLAYERS)
        self.page_urls: list[str] = []
        self.addresses: list[str] = []

    def call(self, handler: Callable[..., T], session: Session, request: Request) -> T:
        """A handler takes a session and a request, and then whichever parts it names."""
        return handler(session, request, *[getattr(self, name) for name in _parts_named(handler)])


@cache
def _parts_named(handler: Callable[..., object]) -> list[str]:
    return list(inspect.signature(handler).parameters)[2:]
