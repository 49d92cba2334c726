"""Deals in bridge's PBN notation, as `--deals` reads them and an export writes them.

No pattern here backtracks, so time and memory stay in line with the size of the file.
"""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import webencodings

from donka_protocol.cards import DECK, HAND_SIZE, Card, Cards, in_order, of_suit
from donka_server.engine.deal import Hands

MAX_FILE_BYTES = 64 * 1024 * 1024

_COMPASS = "NESW"
_SUIT_ORDER = "SHDC"
_UNKNOWN = ("", "?")
_NOISE = str.maketrans("\ufffd", " ", "\0\ufeff\u200b\x1a")
"""Wide text that lacks its mark is padded with zeros, joined files carry a mark in the middle, and
old DOS ones end with Ctrl-Z."""

_QUOTED = r'(?:[^"\\\n]++|\\.)*+'
_TAG = rf'\[[ \t]*+(\w++)[ \t]*+"({_QUOTED})"[ \t]*+\]'
_COMMENT_OR_TEXT = re.compile(rf'"{_QUOTED}"?|^[ \t]*+%.*|[;#].*|\{{[^}}]*+\}}?', re.MULTILINE)
_BROKEN_DEAL_TAG = re.compile(r"\[\s*+deal\b", re.IGNORECASE)
_LOOKS_LIKE_A_DEAL = re.compile(r"[nesw]\s*+:\s*+[^\s.]*+\.[^\s.]*+\.", re.IGNORECASE)


class DealsError(Exception):
    """A file of deals cannot be used. The message is one line, for whoever supplied it."""


class _Tag(NamedTuple):
    name: str
    """The tags that we read are "board" and "deal"."""
    value: str
    line: int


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
    """A file of results lists a board once for each table that played it. This returns it once."""
    if len(data) > MAX_FILE_BYTES:
        raise DealsError(f"the file is larger than {MAX_FILE_BYTES // 2**20} MB")
    deals, boards = [], set()
    for game in _with_inheritance(_games(_without_comments(_decode(data)))):
        if "deal" not in game or game["deal"].value in _UNKNOWN:
            continue
        try:
            hands = _parse_deal(game["deal"].value)
        except ValueError as error:
            raise DealsError(f"line {game['deal'].line}: {error}") from None
        board = game["board"].value if "board" in game else ""
        if board in _UNKNOWN or (board, hands) not in boards:
            deals.append(hands)
            boards.add((board, hands))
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
    # A word processor makes "…" of three voids. Normalising a long run of accents takes minutes.
    plain = {each: unicodedata.normalize("NFKC", each) for each in set(text)}
    look_alikes = {ord(each): form for each, form in plain.items() if form.isascii()}
    return text.translate(look_alikes | _NOISE).replace("\r\n", "\n").replace("\r", "\n")


def _without_comments(text: str) -> str:
    """Quoted text stays, and so does every line, so that an error can name the right line."""

    def replace(found: re.Match[str]) -> str:
        token = found[0]
        if token[0] == "{" and token[-1] != "}" and _LOOKS_LIKE_A_DEAL.search(token):
            line = text.count("\n", 0, found.start()) + 1
            raise DealsError(f"line {line}: the comment that starts with {{ has no }}")
        return token if token[0] == '"' else " \n" * token.count("\n") + " "

    return _COMMENT_OR_TEXT.sub(replace, text)


def _games(text: str) -> Iterator[dict[str, _Tag]]:
    """What PBN calls a game is one deal's tags, in any order, up to an empty line."""
    is_whole_pbn = bool(re.search(_TAG, text))
    game: dict[str, _Tag] = {}
    number = 1
    for found in re.finditer(r"(\n*+)(.*)", text):
        gap, line = found.end(1) - found.start(1), found[2].strip()
        number += gap
        if gap > 1 and "deal" in game:
            yield game
            game = {}
        for tag in _tags_in(line, number, is_whole_pbn):
            if tag.name in game:
                yield game
                game = {}
            game[tag.name] = tag
    yield game


def _tags_in(line: str, number: int, is_whole_pbn: bool) -> Iterator[_Tag]:
    """A .pbn file has auctions and tables to skip. In a plain list, every line must be a deal."""
    if "[" in line and (is_whole_pbn or _BROKEN_DEAL_TAG.search(line)):
        if _BROKEN_DEAL_TAG.search(re.sub(_TAG, "", line)):
            raise DealsError(f'line {number}: a Deal tag is written [Deal "N:..."]')
        for found in re.finditer(_TAG, line):
            if (name := found[1].lower()) in ("board", "deal"):
                yield _Tag(name, found[2].strip(), number)
    elif line and (not is_whole_pbn or _LOOKS_LIKE_A_DEAL.match(line)):
        yield _Tag("deal", line.strip('"'), number)


def _with_inheritance(games: Iterator[dict[str, _Tag]]) -> Iterator[dict[str, _Tag]]:
    """The value "#" repeats the one before, and "##value" stands for the games after it too."""
    latest: dict[str, _Tag] = {}
    standing: dict[str, _Tag] = {}
    for game in filter(None, games):
        for name, tag in game.items():
            if tag.value.startswith("##"):
                game[name] = standing[name] = tag._replace(value=tag.value[2:])
            elif tag.value == "#":
                game[name] = latest.get(name, tag)
        latest |= game
        yield standing | game


def _parse_deal(text: str) -> Hands:
    if text == "#":
        raise ValueError('this deal cannot be known: "#" repeats the one before, and there is none')
    first, colon, rest = (part.strip() for part in text.upper().partition(":"))
    if not colon or len(first) != 1 or first not in _COMPASS:
        raise ValueError("a deal starts with N:, E:, S: or W:")
    written = rest.split()
    if len(written) != 4:
        raise ValueError(f"a deal has 4 hands, not {len(written)}")
    if (left_out := written.count("-")) > 1:
        raise ValueError(f'this deal cannot be known: {left_out} of its hands are left out, as "-"')
    start = _COMPASS.index(first)
    hands = [_parse_hand(written[(seat - start) % 4], _COMPASS[seat]) for seat in range(4)]
    undealt = set(DECK)
    for card in (card for hand in hands for card in hand):
        if card not in undealt:
            raise ValueError(f"{card} is dealt twice")
        undealt.remove(card)
    return tuple(hand or in_order(undealt) for hand in hands)


def _parse_hand(text: str, owner: str) -> Cards:
    """Returns no cards for a hand that is left out."""
    if text == "-":
        return ()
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
