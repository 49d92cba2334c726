"""Claims: a new device says that it is a known player, and waits for someone to allow it."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from donka_protocol import replies
from donka_protocol.errors import Code, Refusal
from donka_protocol.people import CLAIM_CODE_DIGITS
from donka_server.live.table import Viewer
from donka_server.net.connection import Connection
from donka_server.net.quota import Quota
from donka_server.storage.players import Player

logger = logging.getLogger(__name__)

CLAIM_WAITS = 10 * 60
MAX_WAITING_FOR_A_NAME = 3
MAX_WAITING = 100


@dataclass(eq=False)
class Claim:
    player: Player
    connection: Connection
    let_in: Callable[[Viewer | None], None]
    """Signs the device in. It is given whoever allowed that, or None for the server's owner."""
    code: str = ""
    answer: replies.Claim | None = None
    approvers: set[Viewer] = field(default_factory=set)


class Claims:
    def __init__(self, find: Callable[[str], Viewer | None]) -> None:
        self.waiting: dict[str, Claim] = {}
        """By code."""
        self._find = find
        self._admins: dict[str, Viewer] = {}
        self._for_a_name = Quota("claims for a name", burst=6, every=120)
        self._for_any_name = Quota("claims", burst=30, every=10)

    def add(self, claim: Claim) -> None:
        player, address = claim.player, claim.connection.address
        rivals = self._of(player.id)
        has_room = len(rivals) < MAX_WAITING_FOR_A_NAME and len(self.waiting) < MAX_WAITING
        displaced = None if has_room else _oldest_of_a_pest(rivals, address)
        if not (has_room or displaced):
            raise Refusal(Code.TOO_FAST, "Too many claims are waiting already.")
        # Counting by address too keeps a pest from using up the real player's tries.
        self._for_a_name.charge(f"{address} {player.id}")
        self._for_any_name.charge(address)
        if displaced:
            self._end(displaced)
        while not claim.code or claim.code in self.waiting:
            claim.code = f"{secrets.randbelow(10**CLAIM_CODE_DIGITS):0{CLAIM_CODE_DIGITS}}"
        self.waiting[claim.code] = claim
        logger.warning(
            "%s claims to be %r. If that is so, run: donka-server allow %s",
            *(address, player.name, claim.code),
        )
        self._tell(claim)

    def allow(self, code: str, by: Viewer | None) -> Player:
        """`by` is None for the server's owner, who may allow any claim."""
        claim = self._open_to(by, code)
        self.withdraw(claim)
        try:
            claim.let_in(by)
        except Refusal:
            claim.connection.refuse(Refusal(Code.CLAIM_REFUSED, "The server could not save it."))
            raise
        return claim.player

    def refuse(self, code: str, by: Viewer) -> None:
        self._end(self._open_to(by, code))

    def refuse_all_for(self, player: str) -> None:
        for claim in self._of(player):
            self._end(claim)

    def withdraw(self, claim: Claim) -> None:
        if self.waiting.get(claim.code) is claim:
            del self.waiting[claim.code]
            for approver in claim.approvers:
                approver.send(replies.ClaimEnded(claim.code))

    def note_change(self, player: str) -> None:
        """Call this when a player connects or goes, or gains or loses an admin's rights."""
        self._admins.pop(player, None)
        if (found := self._find(player)) and found.is_admin:
            self._admins[player] = found
        for claim in self.waiting.values():
            self._tell(claim)

    def _of(self, player: str) -> list[Claim]:
        return [claim for claim in self.waiting.values() if claim.player.id == player]

    def _open_to(self, approver: Viewer | None, code: str) -> Claim:
        claim = self.waiting.get("".join(filter(str.isdigit, code)))
        if claim is None or (approver and approver not in claim.approvers):
            raise Refusal(Code.NO_SUCH_CLAIM)
        return claim

    def _end(self, claim: Claim) -> None:
        self.withdraw(claim)
        claim.connection.refuse(Refusal(Code.CLAIM_REFUSED))

    def _tell(self, claim: Claim) -> None:
        """Whoever is let in sees the player's hand, so admins decide only in their absence."""
        themselves = self._find(claim.player.id)
        approvers = {themselves} if themselves else {*self._admins.values()}
        for approver in claim.approvers - approvers:
            approver.send(replies.ClaimEnded(claim.code))
        for approver in approvers - claim.approvers:
            approver.send(replies.Claimed(claim.player.name, claim.code))
        admins = tuple(admin.player.name for admin in self._admins.values())
        answer = replies.Claim(claim.code, themselves is not None, admins)
        if answer != claim.answer:
            claim.connection.send(answer)
        claim.approvers, claim.answer = approvers, answer


def _oldest_of_a_pest(claims: list[Claim], newcomer: str) -> Claim | None:
    """One address must not hold all of a name's places and so keep its real player out."""
    addresses = [claim.connection.address for claim in claims]
    held_twice = (each for each in claims if addresses.count(each.connection.address) > 1)
    return None if newcomer in addresses else next(held_twice, None)
