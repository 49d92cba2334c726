"""Whom the player does not want to hear. They are known by id, so a new name does not undo it."""

from donka_client.profile.settings import Muted, Settings
from donka_protocol.text import name_key

_MOST = 40


def muted_people(settings: Settings) -> list[Muted]:
    """One whose id is not known yet has an empty `player`."""
    return [*settings.now.muted_players, *(Muted("", name) for name in settings.now.muted)]


def is_muted(settings: Settings, person: Muted) -> bool:
    return any(_is_same(person, each) for each in muted_people(settings))


def set_muted(settings: Settings, person: Muted, muted: bool) -> None:
    people = [each for each in muted_people(settings) if not _is_same(person, each)]
    people = [*people, person][-_MOST:] if muted else people
    settings.change(
        muted_players=tuple(each for each in people if each.player),
        muted=tuple(each.name for each in people if not each.player),
    )


def _is_same(one: Muted, other: Muted) -> bool:
    if one.player and other.player:
        return one.player == other.player
    return name_key(one.name) == name_key(other.name)
