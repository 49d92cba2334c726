"""The server's password: its stored form, checking a guess, and the brake on guessing."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from dataclasses import dataclass

import trio

from donka_process.brake import Brake
from donka_protocol.errors import Code, Refusal

WRONG_GUESS_DELAY = 0.5
_DELAY_FOR_ALL_STRANGERS = 0.01
"""One machine can have any number of IPv6 addresses, so guesses are also limited in all."""

_STORED = re.compile(r"scrypt:([0-9a-f]{32}):([0-9a-f]{64})")


@dataclass(frozen=True, repr=False)
class SlowHash:
    """A password as it is stored. Each guess at it takes 32 MB and a quarter of a second."""

    salt: bytes
    digest: bytes

    @classmethod
    def of(cls, text: str) -> "SlowHash":
        salt = secrets.token_bytes(16)
        return cls(salt, _scrypt(text, salt))

    @classmethod
    def read(cls, stored: str) -> "SlowHash":
        """Raises `ValueError`."""
        if not (parts := _STORED.fullmatch(stored.strip())):
            raise ValueError
        return cls(bytes.fromhex(parts[1]), bytes.fromhex(parts[2]))

    def __str__(self) -> str:
        return f"scrypt:{self.salt.hex()}:{self.digest.hex()}"

    def matches(self, guess: str) -> bool:
        return hmac.compare_digest(_scrypt(guess, self.salt), self.digest)


class Password:
    def __init__(self, password: str | SlowHash | None) -> None:
        self._each_guesser = Brake(WRONG_GUESS_DELAY)
        self._all_strangers = Brake(_DELAY_FOR_ALL_STRANGERS)
        self._hashing = trio.Lock()
        self.change(password)

    def change(self, password: str | SlowHash | None) -> None:
        self.is_needed = bool(password)
        self._slow = password if isinstance(password, SlowHash) else None
        self._quick = _sha256(password) if isinstance(password, str) else b""

    async def check(self, guess: str | None, address: str, player: str | None) -> None:
        """A known `player` has been let in before, and does not queue behind strangers."""
        try:
            if player:
                async with self._each_guesser.turn(player):
                    await self._try(guess or "")
            else:
                async with self._each_guesser.turn(address), self._all_strangers.turn(""):
                    await self._try(guess or "")
        except Refusal:
            await trio.sleep(WRONG_GUESS_DELAY)
            raise

    async def _try(self, guess: str) -> None:
        """The first right guess is remembered, so a roomful signs in for the cost of one hash."""
        if self._slow and guess:
            async with self._hashing:
                if slow := self._slow:
                    is_right = await trio.to_thread.run_sync(slow.matches, guess)
                    if is_right and slow is self._slow:  # the owner may have changed it meanwhile
                        self.change(guess)
        if self.is_needed and not hmac.compare_digest(_sha256(guess), self._quick):
            raise Refusal(Code.WRONG_PASSWORD)


def _sha256(text: str) -> bytes:
    """Digests are all of one length, so comparing them does not give away the password's."""
    return hashlib.sha256(_encoded(text)).digest()


def _scrypt(text: str, salt: bytes) -> bytes:
    return hashlib.scrypt(_encoded(text), salt=salt, n=2**15, r=8, p=3, maxmem=2**26, dklen=32)


def _encoded(text: str) -> bytes:
    """Keyboards differ in whether "й" is one character or two."""
    return unicodedata.normalize("NFC", text).encode(errors="replace")
