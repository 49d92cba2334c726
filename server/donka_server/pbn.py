"""Deals in bridge's PBN notation, as `--deals` reads them and an export writes them."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import webencodings

from donka_protocol.cards import HAND_SIZE, Card, Cards, in_order, of_suit
from donka_server.engine.deal import Hands

MAX_FILE_BYTES = 64 * 1024 * 1024

_COMPASS = "NESW"
_SUIT_ORDER = "SHDC"
_NOISE = str.maketrans("\ufffd", " ", "\0\ufeff\u200b\x1a")
"""Wide text that lacks its mark is padded with zeros, joined files carry a mark in the middle, and
old DOS ones end with Ctrl-Z."""
_DEAL_TAG = re.compile(r'\[\s*deal\s*"([^"]*)"\s*\]', re.IGNORECASE)
_TAG = re.compile(r'\[\s*\w+\s*"(?:[^"\\]|\\.)*"\s*\]')
_BROKEN_DEAL_TAG = re.compile(r"\[\s*deal\b", re.IGNORECASE)
_LOOKS_LIKE_A_DEAL = re.compile(r"[nesw]\s*:\s*\S*\.\S*\.", re.IGNORECASE)
_COMMENT_OR_TEXT = re.compile(r'"[^"\n]*"|^[ \t]*%.*|[;#].*|\{[^{}]*\}', re.MULTILINE)


class DealsError(Exception):
    """A file of deals cannot be used. The message is one line, for whoever supplied it."""


def read_file(path: Path) -> tuple[Hands, ...]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        return read_deals(data)
    except OSError as error:
        raise DealsError(f"cannot read the deals in {path}: {error.strerror}") from None
    except DealsError as error:
        raise DealsError(f"{path}: {error}") from None


def read_deals(data: bytes) -> tuple[Hands, ...]:
    if len(data) > MAX_FILE_BYTES:
        raise DealsError(f"the file is larger than {MAX_FILE_BYTES // 2**20} MB")
    lines = _without_comments(_decode(data)).split("\n")
    is_whole_pbn = any(_TAG.match(line.lstrip()) for line in lines)
    deals = []
    for number, line in enumerate(lines, start=1):
        try:
            deals += [_parse_deal(text) for text in _deals_in(line.strip(), is_whole_pbn)]
        except ValueError as error:
            raise DealsError(f"line {number}: {error}") from None
    if not deals:
        raise DealsError("there is no deal in it")
    return tuple(deals)


def write_deal(hands: Hands) -> str:
    def write_hand(hand: Cards) -> str:
        high_first = in_order(hand)[::-1]
        return ".".join(
            "".join(card[0] for card in of_suit(high_first, suit)) for suit in _SUIT_ORDER
        )

    return "N:" + " ".join(map(write_hand, hands))


def _decode(data: bytes) -> str:
    """Deals are ASCII, so the encoding matters only to names and notes, which are skipped."""
    text: str = webencodings.decode(data, "utf-8")[0]
    text = unicodedata.normalize("NFKC", text).translate(_NOISE)
    return re.sub(r"\r\n?", "\n", text)


def _without_comments(text: str) -> str:
    """Keeps quoted text, and every line break so that errors name the right line."""
    return _COMMENT_OR_TEXT.sub(
        lambda found: found[0] if found[0][0] == '"' else "\n" * found[0].count("\n"), text
    )


def _deals_in(line: str, is_whole_pbn: bool) -> Iterator[str]:
    """A .pbn file has auctions and tables to skip. In a plain list, every line must be a deal."""
    tagged = _DEAL_TAG.findall(line)
    if _BROKEN_DEAL_TAG.search(_TAG.sub("", line)):
        raise ValueError('a Deal tag is written [Deal "N:..."]')
    if tagged:
        yield from (deal for deal in tagged if deal.strip() not in ("", "?"))  # PBN's "unknown"
    elif line and (not is_whole_pbn or _LOOKS_LIKE_A_DEAL.match(line)):
        yield line.strip('"')


def _parse_deal(text: str) -> Hands:
    first, colon, rest = (part.strip() for part in text.upper().partition(":"))
    if not colon or len(first) != 1 or first not in _COMPASS:
        raise ValueError("a deal starts with N:, E:, S: or W:")
    written = rest.split()
    if len(written) != 4:
        raise ValueError(f"a deal has 4 hands, not {len(written)}")
    start = _COMPASS.index(first)
    hands = tuple(_parse_hand(written[(seat - start) % 4], _COMPASS[seat]) for seat in range(4))
    seen: set[Card] = set()
    for card in (card for hand in hands for card in hand):
        if card in seen:
            raise ValueError(f"{card} is dealt twice")
        seen.add(card)
    return hands


def _parse_hand(text: str, owner: str) -> Cards:
    suits = text.replace("10", "T").split(".")
    if len(suits) != 4:
        raise ValueError(f"{owner}'s hand must be written spades.hearts.diamonds.clubs")
    cards = []
    for suit, ranks in zip(_SUIT_ORDER, suits, strict=True):
        for rank in "" if ranks == "-" else ranks:
            try:
                cards.append(Card(rank + suit))
            except ValueError:
                raise ValueError(f"{rank!a} in {owner}'s hand is not a rank") from None
    if len(cards) != HAND_SIZE:
        raise ValueError(f"{owner} has {len(cards)} cards, not {HAND_SIZE}")
    return in_order(cards)
