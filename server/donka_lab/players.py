"""The arena's players, by name. A player is a function from a seat's view to its move."""

import importlib
import random
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import TypeAlias

from donka_process.command import UsageError
from donka_protocol.bots import LADDER
from donka_protocol.cards import PASS_SIZE, Cards
from donka_protocol.views import GameView
from donka_server.bots import easy, levels, medium
from donka_server.bots.hard import network, player

Player: TypeAlias = Callable[[GameView], Cards]

NAMES = (
    "1 to 8, random, ducker, easy, medium, ismcts, hard[=WEIGHTS], network[=WEIGHTS] "
    "or MODULE:FUNCTION"
)


def find(name: str) -> Player:
    """The player called `name`, one of `NAMES`."""
    kind, _, path = name.partition("=")
    if kind in ("hard", "network"):
        weights = network.load(Path(path)) if path else network.shipped()
        return partial(player.choose, network=weights, effort=1 if kind == "hard" else 0)
    if name == "ismcts":
        return _plug_in("donka_lab.ismcts:choose")
    if ":" in name:
        return _plug_in(name)
    simple: dict[str, Player] = {
        "random": at_random,
        "ducker": ducker,
        "easy": easy.choose,
        "medium": medium.choose,
    }
    simple |= {str(level): partial(levels.choose, level) for level in LADDER}
    if name not in simple:
        raise UsageError(f"there is no player {name!r}: choose {NAMES}")
    return simple[name]


def at_random(view: GameView) -> Cards:
    rng = random.Random(repr(view))  # so that a match can be repeated
    if view.phase == "passing":
        return tuple(rng.sample(view.hand, PASS_SIZE))
    return (rng.choice(view.legal),)


def ducker(view: GameView) -> Cards:
    """Someone who passes their highest cards, and then only tries to lose each trick."""
    if view.trick is None:
        return easy.choose(view)
    top = view.trick.best_card if view.trick.cards else None
    losers = [
        card for card in view.legal if top and (card.suit != top.suit or card.rank < top.rank)
    ]
    rank = attrgetter("rank")
    return (max(losers, key=rank) if losers else min(view.legal, key=rank),)


def _plug_in(name: str) -> Player:
    module, _, function = name.partition(":")
    try:
        found: Player = getattr(importlib.import_module(module), function)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise UsageError(f"cannot load the player {name}: {error}") from None
    if not callable(found):
        raise UsageError(f"cannot load the player {name}: it is not a function")
    return found
