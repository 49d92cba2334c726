"""What a table gets from a bot."""

from dataclasses import dataclass

from donka_protocol.cards import Cards


@dataclass(frozen=True)
class BotMove:
    cards: Cards
    is_substitute: bool = False  # medium chose them, because no worker could
