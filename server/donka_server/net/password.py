"""The server's password, and the brake on guessing it."""

import hashlib
import hmac

import trio

from donka_process.brake import Brake
from donka_protocol.errors import Code, Refusal

WRONG_GUESS_DELAY = 0.5


class Password:
    def __init__(self, text: str | None) -> None:
        self.is_needed = bool(text)
        self._digest = _digest(text or "")
        self._brake = Brake(WRONG_GUESS_DELAY)

    async def check(self, guess: str | None, address: str, is_known_player: bool) -> None:
        """Players who have been let in before do not queue behind strangers at their address."""
        if not self.is_needed:
            return
        try:
            async with self._brake.turn(f"known at {address}" if is_known_player else address):
                if not hmac.compare_digest(_digest(guess or ""), self._digest):
                    raise Refusal(Code.WRONG_PASSWORD)
        except Refusal:
            await trio.sleep(WRONG_GUESS_DELAY)
            raise


def _digest(text: str) -> bytes:
    """Digests are all of one length, so the comparison does not even give that away."""
    return hashlib.sha256(text.encode(errors="replace")).digest()
