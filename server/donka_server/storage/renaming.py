"""Changes people's names inside stored JSON, whatever its shape."""

from collections.abc import Mapping
from typing import Any


def with_names(value: Any, names: Mapping[str, str]) -> Any:
    """Every stored map that names a person has their id beside it, as `player` or as `id`."""
    if isinstance(value, list):
        return [with_names(item, names) for item in value]
    if not isinstance(value, dict):
        return value
    changed = {key: with_names(item, names) for key, item in value.items()}
    player = value.get("player") or value.get("id") or ""
    if "name" in value and player in names:
        changed["name"] = names[player]
    return changed
