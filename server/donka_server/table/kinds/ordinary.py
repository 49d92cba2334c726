"""The ordinary table. Every other kind is a subclass that overrides what it does differently."""

from typing import Any, ClassVar, Literal

from donka_protocol.cards import Cards, Seat
from donka_protocol.schema import Tagged
from donka_server.deals.dealer import Dealer
from donka_server.engine.game import Game
from donka_server.history import log
from donka_server.history.sitters import NameOf


class Ordinary(Tagged, tag="ordinary"):
    is_private: ClassVar[bool] = False
    """Whether the table is hidden from everyone who has no seat at it, and is never rated."""
    has_host: ClassVar[bool] = True
    after_game: ClassVar[Literal["rematch", "wait", "nothing"]] = "rematch"
    """With "wait", people say that they are ready, and whoever opened the table decides."""
    seat_is_kept: ClassVar[Literal["on_request", "always", "never"]] = "on_request"
    """Whether a person keeps their seat when they go to the lobby or to another table."""

    @property
    def attempt(self) -> str | None:
        """The name under which the player's `result` is stored, if they must earn it unaided."""
        return None

    @property
    def title_key(self) -> str | None:
        """Set if the table bears the name of something else."""
        return None

    def bot_names(self) -> tuple[str, ...]:
        """By seat: the name that a bot must have there, or "" for any."""
        return ("",) * 4

    def beginning(self, began: log.Began) -> log.Began:
        """The first entry of a game's log, which says how the game ends and how it counts."""
        return began

    def next_deal(self, dealt_so_far: int, dealer: Dealer) -> list[log.Entry]:
        """The log entries that open a deal: the cards, and any moves that are already made."""
        return [log.Dealt(dealer.hands(dealt_so_far), dealer.is_prepared(dealt_so_far))]

    def scripted_move(self, game: Game, seat: Seat) -> Cards | None:
        """A bot's move, if it is not the bot's to choose."""
        return None

    def has_stopped(self, game: Game) -> bool:
        """Whether play ends here, though the game is not over."""
        return False

    def result(self, match: log.Match) -> tuple[int, ...] | None:
        """What is stored of the `attempt`, once it is finished."""
        return None

    def view_fields(self, match: log.Match | None, name_of: NameOf) -> dict[str, Any]:
        """The fields of the view that only this kind fills in."""
        return {}
