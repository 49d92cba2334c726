"""The menu: what can be done now, the most used first, and the rest in groups one level down."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias

from donka_client.text import commands
from donka_client.text.phrase import Command
from donka_client.ui.page import Action, Page
from donka_client.ui.stack import Scene, Ui

MOST_ENTRIES = 9
"""On any page of the menu, counting Back."""

_AT_HAND = (
    *(commands.RESUME, commands.SIT, commands.HINT, commands.WHY, commands.UNDO, commands.SCORES),
    *(commands.NEW_GAME, commands.STANDINGS),
)
_SELDOM = (commands.SETTINGS, commands.HELP)
"""Both of these lists go on the first page for as long as there is room, around the groups."""
_GROUPS: dict[Command, Sequence[Command]] = {
    commands.THIS_GAME: (
        *(commands.HINT, commands.WHY, commands.UNDO, commands.SCORES, commands.STANDINGS),
        *(commands.HAND, commands.TRICK, commands.LAST, commands.GONE, commands.REVIEW),
        *(commands.TABLE, commands.AWAY, commands.CHANGE, commands.NEW_GAME, commands.EXPORT),
        *(commands.LAST_DEAL, commands.LAST_ROUND),
    ),
    commands.PEOPLE: (
        *(commands.SAY, commands.NUDGE, commands.STAND_IN, commands.INVITE, commands.WHO),
        *(commands.WATCH, commands.SEATS, commands.MUTE, commands.UNMUTE, commands.ADMIN),
        *(commands.REMOVE, commands.STRIKE),
    ),
    commands.ME: (
        *(commands.RECORD, commands.HISTORY, commands.LEADERBOARD, commands.PUZZLE),
        *(commands.RENAME, commands.SWITCH, commands.DEVICES),
        *(commands.DAILY, commands.DAY_RESULTS, commands.LEARN),
    ),
}
"""A command that is in none of these goes under "More"."""
_WAYS_OUT = (commands.LEAVE, commands.WITHDRAW, commands.QUIT)
"""The first of these that applies ends the first page."""


class _Group(NamedTuple):
    name: Command
    entries: Sequence["Entry"]


Entry: TypeAlias = Action | _Group


class MenuScene(Scene):
    """Offers the actions of the scene at the bottom of the stack, and those that work anywhere."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._path: list[Command] = []
        """The groups that the player has opened."""

    def page(self) -> Page:
        entries = self._first_page()
        for name in self._path:
            groups = {each.name: each.entries for each in entries if isinstance(each, _Group)}
            entries = _fitted(groups.get(name, []))
        title = self._path[-1] if self._path else commands.MENU
        return Page(
            title=self.t(title.label),
            options=[self.ui.action(commands.BACK, self._up), *map(self._option, entries)],
            is_menu=True,
            chapter=tuple(self._path),
        )

    def _first_page(self) -> list[Entry]:
        offered = (*self.ui.scenes[0].actions(), *self.ui.everywhere())
        rest = [each for each in offered if each.listed and self.ui.applies(each.only)]
        way_out = _in_order(rest, _WAYS_OUT)[:1]
        rest = [each for each in rest if each not in way_out]
        wanted = _in_order(rest, (*_AT_HAND, *_SELDOM))
        while True:
            groups, more = _grouped([each for each in rest if each not in wanted])
            entries = [*_in_order(wanted, _AT_HAND), *groups, *_in_order(wanted, _SELDOM), *more]
            entries += way_out
            if len(entries) < MOST_ENTRIES:
                return entries
            wanted.pop()

    def _option(self, entry: Entry) -> Action:
        if isinstance(entry, Action):
            return replace(entry, run=partial(self._pick, entry))
        return self.ui.action(entry.name, partial(self._path.append, entry.name), role="more")

    def _up(self) -> None:
        if self._path:
            self._path.pop()
        else:
            self.close()

    def _pick(self, action: Action) -> None:
        self.close()
        action.run()


def _in_order(actions: list[Action], order: Sequence[Command]) -> list[Action]:
    return [action for command in order for action in actions if action.command == command]


def _grouped(actions: list[Action]) -> tuple[list[Entry], list[Entry]]:
    """Returns the named groups, and "More". A named group of one is shown as its action."""
    groups = [_Group(name, _in_order(actions, order)) for name, order in _GROUPS.items()]
    others = [each for each in actions if not any(each in group.entries for group in groups)]
    others.sort(key=lambda each: each.command not in (*_AT_HAND, *_SELDOM))
    named = [each if each.entries[1:] else each.entries[0] for each in groups if each.entries]
    return named, [_Group(commands.MORE, others)] if others else []


def _fitted(entries: Sequence[Entry]) -> list[Entry]:
    """Moves what does not fit on a page one more level down."""
    if len(entries) < MOST_ENTRIES:
        return [*entries]
    return [*entries[: MOST_ENTRIES - 2], _Group(commands.MORE, entries[MOST_ENTRIES - 2 :])]
