"""Every way in which a request can be refused."""

from enum import StrEnum
from itertools import takewhile
from typing import Literal, Self, TypeAlias


class Code(StrEnum):
    """Each is the word that is sent, and the message for a refusal that gives none of its own."""

    message: str

    def __new__(cls, sent: str, message: str = "") -> Self:
        code = str.__new__(cls, sent)
        code._value_, code.message = sent, message
        return code

    BAD_FRAME = "bad_frame", "That is not a Donka frame."
    UNSUPPORTED_PROTOCOL = (
        "unsupported_protocol",
        "This server does not speak that version of the protocol.",
    )
    WRONG_PASSWORD = "wrong_password", "The password is wrong."
    BAD_NAME = "bad_name", "That name cannot be used."
    NAME_TAKEN = "name_taken", "Someone here has that name."
    REPLACED = "replaced", "You have connected from somewhere else."
    SERVER_FULL = "server_full", "The server has no room for another connection."
    ENCRYPTION_REQUIRED = (
        "encryption_required",
        "This server takes only encrypted connections: upgrade your client.",
    )
    CLAIM_REFUSED = "claim_refused", "Nobody has allowed this device."
    BANNED = "banned", "This server's owner has shut that player out."
    PASSWORD_REQUIRED = (
        "password_required",
        "To let in people from outside, the host must set a password.",
    )
    SIGNED_OUT = "signed_out", "This device has been signed out."

    BAD_REQUEST = "bad_request", "The request is malformed."
    NO_SUCH_TABLE = "no_such_table", "There is no such table."
    ALREADY_AT_TABLE = "already_at_table", "Leave your table first."
    NOT_SEATED = "not_seated", "You have no seat at a table."
    SEAT_TAKEN = "seat_taken", "That seat is taken."
    TABLE_FULL = "table_full", "The table has no free seat."
    NOT_HOST = "not_host", "Only the host can do that."
    WRONG_PHASE = "wrong_phase", "That cannot be done at this point of the game."
    NOT_YOUR_TURN = "not_your_turn", "It is not your turn."
    NOT_IN_HAND = "not_in_hand", "You do not hold that card."
    BAD_PASS = "bad_pass", "Pass three different cards."
    STALE = "stale", "The table has moved on since then."
    MUST_LEAD_TWO_OF_CLUBS = (
        "must_lead_two_of_clubs",
        "The first trick is led with the two of clubs.",
    )
    MUST_FOLLOW_SUIT = "must_follow_suit", "You must follow suit."
    NO_POINTS_ON_FIRST_TRICK = (
        "no_points_on_first_trick",
        "No heart or queen of spades may go on the first trick.",
    )
    HEARTS_NOT_BROKEN = "hearts_not_broken", "Hearts cannot be led until they are broken."
    HINTS_OFF = "hints_off", "This table does not allow hints."
    TOO_SOON = "too_soon", "It is too soon for that."
    TOO_FAST = "too_fast", "Too many requests: slow down."

    NO_SUCH_TOURNAMENT = "no_such_tournament", "There is no such tournament."
    ALREADY_ENTERED = "already_entered", "Leave your tournament first."
    ENTRIES_CLOSED = "entries_closed", "That tournament takes no more people."
    TOO_FEW_ENTRANTS = "too_few_entrants", "A tournament needs at least two people."

    NO_SUCH_CLAIM = "no_such_claim", "No claim with that code is waiting for you."
    NO_SUCH_DEVICE = "no_such_device", "You have no such device."
    NOT_ADMIN = "not_admin", "Only an admin can do that."
    CANNOT_MERGE = "cannot_merge", "Those two players cannot be merged."

    TOO_MANY_TABLES = "too_many_tables", "There is no room for another table."
    STORAGE_FAILED = "storage_failed", "The server could not save that, so it did not happen."
    COACH_UNAVAILABLE = "coach_unavailable", "The coach cannot answer now."
    NO_SUCH_GAME = "no_such_game", "There is no such game."
    NO_SUCH_DEAL = "no_such_deal", "That game has no such finished deal."
    NO_SUCH_PLAYER = "no_such_player", "There is no such player."
    NO_SUCH_PUZZLE = "no_such_puzzle", "There is no puzzle to solve."
    GAME_UNFINISHED = (
        "game_unfinished",
        "That game is unfinished, and only its players may look into it.",
    )


MergeObstacle: TypeAlias = Literal[
    "same_player", "banned", "connected", "tournament_under_way", "played_together", "same_deals"
]

FATAL = frozenset(takewhile(lambda code: code != Code.BAD_REQUEST, Code))
"""The first group of codes. After one of these the server closes the connection."""


class Refusal(Exception):
    """A request was refused, and nothing has changed."""

    def __init__(
        self, code: Code, message: str | None = None, cause: MergeObstacle | None = None
    ) -> None:
        super().__init__(code, message)
        self.code, self.cause = code, cause
        self.message = message or code.message

    def __str__(self) -> str:
        return self.message
