"""The kinds of table. A kind's tag and fields are stored, so add to them and never rename."""

from typing import TypeAlias

from donka_server.table.kinds.ordinary import Ordinary
from donka_server.table.kinds.practice import Practice
from donka_server.table.kinds.round import Round

__all__ = ["ORDINARY", "Kind", "Ordinary", "Practice", "Round"]

Kind: TypeAlias = Ordinary | Practice | Round

ORDINARY = Ordinary()
