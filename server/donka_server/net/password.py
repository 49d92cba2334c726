"""The server's password, and the brake on guessing it."""

import hashlib
import hmac

import trio

from donka_protocol.errors import Code, Refusal

WRONG_GUESS_DELAY = 0.5


class Password:
    def __init__(self, text: str | None) -> None:
        self.is_needed = bool(text)
        self._digest = _digest(text or "")
        self._barred_until: dict[str, float] = {}

    async def check(self, guess: str | None, address: str, is_known_player: bool) -> None:
        """Guesses from one address queue up behind a wrong one, however many connections they use.

        A known player has been let in before, and is not made to queue behind a guesser.
        """
        if not self.is_needed:
            return
        while address in self._barred_until and not is_known_player:
            await trio.sleep_until(self._barred_until[address])
        if hmac.compare_digest(_digest(guess or ""), self._digest):
            return
        until = self._barred_until[address] = trio.current_time() + WRONG_GUESS_DELAY
        try:
            with trio.CancelScope(shield=True):  # hanging up does not shorten the wait
                await trio.sleep_until(until)
        finally:
            self._barred_until.pop(address, None)
        raise Refusal(Code.WRONG_PASSWORD)


def _digest(text: str) -> bytes:
    """Digests are all of one length, so the comparison does not even give that away."""
    return hashlib.sha256(text.encode(errors="replace")).digest()
