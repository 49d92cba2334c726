"""What a client sends. docs/protocol.md gives the meaning of each."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias, Union

from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.rules import DEFAULT_RULES, Level, Rules
from donka_protocol.schema import Between, Tagged

Ordinal: TypeAlias = Annotated[int, Between(1, 2**31)]


@dataclass(frozen=True, kw_only=True)
class Request(Tagged):
    ref: object = None
    """Any value of the client's. It comes back in an answer meant for the sender alone."""


@dataclass(frozen=True)
class Hello(Request):
    protocol: int
    name: str
    token: str | None = None
    password: str | None = None


@dataclass(frozen=True)
class Ping(Request):
    pass


@dataclass(frozen=True)
class Who(Request):
    pass


@dataclass(frozen=True)
class Create(Request):
    name: str | None = None
    seat: Seat = 0
    rules: Rules = DEFAULT_RULES
    bots: Level = "medium"
    hints: bool = False
    latecomers: bool = True


@dataclass(frozen=True)
class Configure(Request):
    """What is left out stays as it is; `rules` replaces all the rules."""

    name: str | None = None
    seat: Seat | None = None
    rules: Rules | None = None
    bots: Level | None = None
    hints: bool | None = None
    latecomers: bool | None = None


@dataclass(frozen=True)
class Join(Request):
    table: str
    seat: Seat | None = None


@dataclass(frozen=True)
class Watch(Request):
    table: str


@dataclass(frozen=True)
class Leave(Request):
    keep: bool = False


@dataclass(frozen=True)
class Start(Request):
    pass


@dataclass(frozen=True)
class Pass(Request):
    cards: Cards
    deal: int | None = None


@dataclass(frozen=True)
class Play(Request):
    card: Card
    deal: int | None = None
    trick: int | None = None


@dataclass(frozen=True)
class Ready(Request):
    deal: int | None = None


@dataclass(frozen=True)
class LastDeal(Request):
    pass


@dataclass(frozen=True)
class StandIn(Request):
    seat: Seat


@dataclass(frozen=True)
class Resume(Request):
    pass


@dataclass(frozen=True)
class Remove(Request):
    seat: Seat


@dataclass(frozen=True)
class Chat(Request):
    text: str


@dataclass(frozen=True)
class Hint(Request):
    pass


@dataclass(frozen=True)
class Review(Request):
    game: str
    deal: Ordinal
    seat: Seat | None = None
    """Whose decisions to judge; by default the asker's."""


@dataclass(frozen=True)
class Retry(Request):
    game: str
    deal: Ordinal
    trick: Annotated[int, Between(0, 13)] = 0
    """Play on from the seat's card to this trick; 0 is the start of the deal."""
    seat: Seat | None = None


@dataclass(frozen=True)
class History(Request):
    page: Ordinal = 1


@dataclass(frozen=True)
class Record(Request):
    player: str | None = None
    """A player's id; by default the asker's."""


@dataclass(frozen=True)
class Leaderboard(Request):
    pass


@dataclass(frozen=True)
class Export(Request):
    game: str


ANY_REQUEST = Union[*Request.__subclasses__()]  # type: ignore[valid-type]
