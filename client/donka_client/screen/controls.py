"""What each key and click does to the page in front of the player."""

import math
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

import trio

from donka_client.screen.bars import Key
from donka_client.screen.line_editor import LONGEST_LINE, Line
from donka_client.screen.page_layout import Position
from donka_client.text import commands, connection, errors, menus
from donka_client.text.phrase import Command, Phrase
from donka_client.ui.page import Action, Felt, Page
from donka_client.ui.stack import REPEAT_DELAY, Scene, Ui

GUARD_TIME = 0.4
"""Nobody reads a page this quickly, so a key that comes sooner was meant for the one before."""
_REPEAT_GAP = 0.2
"""Once a held key has begun to repeat, it goes on at least this often."""


class Controls:
    def __init__(self, ui: Ui) -> None:
        self._ui, self._player = ui, ui.player
        self._command_line = self.line = Line()
        """`line` is where the player types: the command line, or the answer to a question."""
        self._positions: WeakKeyDictionary[Scene, Position] = WeakKeyDictionary()
        self._guarded_until = -math.inf
        self._held_until = -math.inf
        """Until then, another Enter with no key between may be the same press."""
        self._last_enter = -math.inf
        self._doubtful_enter: trio.CancelScope | None = None

    @property
    def is_asking(self) -> bool:
        return self._ui.page().prompt is not None

    def position(self, page: Page) -> Position:
        """Returns where the player is on `page`. A guarded page ignores Enter for a moment after
        the first call."""
        ui, position = self._ui, self._positions.get(self._ui.top)
        if position is None or position.chapter != page.chapter:
            # Stepping through a review keeps the cursor on the button that steps.
            option = position.option if position and page.step else None
            answer = Line(page.prompt.draft if page.prompt else "")
            position = self._positions[ui.top] = Position(page.chapter, option, answer)
            self._guarded_until = trio.current_time() + GUARD_TIME if page.guarded else -math.inf
        # What is half typed stays with its question or the command line, and with its player.
        if self._player and self._player != ui.player:
            self._command_line.clear()
        self._player = ui.player
        self.line = position.answer if page.prompt else self._command_line
        return position

    def type(self, text: str) -> None:
        self._other_key()
        self.position(self._ui.page())
        if not self.line.insert(text) and self._ui.notice is None:
            self._ui.complain(errors.TOO_LONG, most=LONGEST_LINE)

    def enter(self) -> None:
        text, is_chat, ui = self.line.text, self.line.is_chat, self._ui
        now = trio.current_time()
        is_held = now < self._held_until
        held_until = max(self._held_until, now + _REPEAT_GAP) if is_held else now + REPEAT_DELAY
        self.line.clear()
        if is_chat:
            if text.strip():
                ui.perform(commands.SAY, text)
        elif text.strip():
            page, position = self._here()
            selected = position.selected(page)
            ui.enter(text, at=None if selected is None else page.options[selected])
        elif is_held:
            self._maybe_held(now)
        else:
            self._confirm()
        self._held_until, self._last_enter = held_until, now

    def space(self) -> None:
        page, position = self._here()
        selected = position.selected(page)
        if page.felt:
            page.felt.hand.mark()
        elif selected is not None and (turn := page.options[selected].turn):
            turn(1)

    def sideways(self, by: int) -> None:
        page, position = self._here()
        selected = position.selected(page)
        if page.step:
            page.step(by)
        elif selected is not None and (turn := page.options[selected].turn):
            turn(by)
        elif page.buttons:
            self._move(page, position, by)

    def vertical(self, by: int) -> None:
        page, position = self._here()
        if page.felt:
            if (page.felt.hand.cursor in page.felt.hand.chosen) == (by > 0):
                page.felt.hand.mark()
        elif page.buttons and position.scroll is not None:
            self.scroll(by)
        else:
            self._move(page, position, by)

    def scroll(self, by: int) -> None:
        _, position = self._here()
        position.scroll, position.follows_cursor = (position.scroll or 0) + by, False

    def tab(self) -> None:
        if (prompt := self._ui.page().prompt) and prompt.secret:
            self.line.is_revealed = not self.line.is_revealed
        elif self.line.is_chat or commands.SAY in self._ui.on_offer():
            self.line.is_chat = not self.line.is_chat
        else:
            self._move(*self._here(), 1)

    def escape(self) -> None:
        if self.line.text or self.line.is_chat:
            self.line.clear()
        else:
            self._ui.escape()

    def perform(self, command: Command) -> None:
        """The key for a hint goes on to "Why?", when that is on offer."""
        is_why = command == commands.HINT and commands.WHY in self._ui.on_offer()
        self._ui.perform(commands.WHY if is_why else command)

    def click_option(self, option: Action, backward: bool) -> None:
        page, position = self._here()
        if trio.current_time() < self._guarded_until:
            return
        if option.turn:
            position.option = option.identity
            option.turn(-1 if backward else 1)
        elif page.prompt and option.command == commands.OK and self.line.text:
            self.enter()
        else:
            option.run()

    def keys(self, page: Page) -> list[Key]:
        """Lists the keys that work now, for the key bar, where they can also be clicked."""
        ui, t = self._ui, self._ui.t
        if self.line.is_chat:
            return [
                Key("Enter", t(menus.KEY_SEND), self.enter),
                Key("Esc", t(menus.KEY_BACK), self.escape),
            ]
        offers = [
            Key(
                "F2" if offer.command == commands.WHY else t.word(offer.command),
                offer.label,
                offer.run,
                min(index, 1),
                offer.command,
                urgent=True,
            )
            for index, offer in enumerate(page.offers)
            if offer.command
        ]
        covered, on_offer = len(ui.scenes) > 1, ui.on_offer()
        keys = offers + (
            self._felt_keys(page.felt, on_offer) if page.felt else self._sheet_keys(page)
        )
        if not page.prompt:
            keys.append(self._shortcut("?", menus.KEY_HELP, commands.HELP, 2))
        if page.social and commands.SAY in on_offer:
            keys.append(Key("Tab", t(menus.KEY_CHAT), self.tab, 5))
            keys.append(self._shortcut("F5", connection.KEY_INVITE, commands.INVITE, 8))
        return [*keys, Key("Esc", t(menus.KEY_BACK if covered else menus.KEY_MENU), self.escape, 1)]

    def _felt_keys(self, felt: Felt, on_offer: set[Command]) -> list[Key]:
        t, keys = self._ui.t, []
        if felt.hand.cards:
            keys.append(Key("←→", t(menus.KEY_CHOOSE), None, 3))
        if felt.send_pass:
            keys.append(Key("Enter", t(menus.KEY_PASS), self.enter, 2))
        elif felt.is_my_turn and felt.passing:
            keys.append(Key("Space", t(menus.KEY_MARK), self.space, 2))
        elif felt.is_my_turn:
            keys.append(Key("Enter", t(menus.KEY_PLAY), self.enter, 2))
        if commands.HINT in on_offer and felt.is_my_turn and commands.WHY not in on_offer:
            keys.append(self._shortcut("F2", menus.KEY_HINT, commands.HINT, 4))
        if commands.SCORES in on_offer:
            keys.append(self._shortcut("F3", menus.KEY_SCORES, commands.SCORES, 6))
        if commands.GONE in on_offer:
            keys.append(self._shortcut("F4", menus.KEY_GONE, commands.GONE, 7))
        return keys

    def _sheet_keys(self, page: Page) -> list[Key]:
        t, position, keys = self._ui.t, self.position(page), []
        selected = position.selected(page)
        if page.prompt and page.prompt.secret:
            meaning = connection.KEY_HIDE if self.line.is_revealed else connection.KEY_SHOW
            keys.append(Key("Tab", t(meaning), self.tab, 2))
        if page.step:
            keys.append(Key("←→", t(menus.KEY_STEP), None, 2))
        if scrolls := page.buttons and position.scroll is not None:
            keys.append(Key("↑↓", t(menus.KEY_SCROLL), None, 2))
        if len(page.options) > 1 and not (page.step and scrolls):
            sign = "←→" if page.buttons and not page.step else "↑↓"
            keys.append(Key(sign, t(menus.KEY_CHOOSE), None, 3))
        if selected is not None and page.options[selected].turn:
            keys.append(Key("←→", t(menus.KEY_CHANGE), None, 2))
        elif selected is not None or page.prompt:
            keys.append(Key("Enter", t(menus.KEY_OK), self.enter, 2))
        return keys

    def _shortcut(self, name: str, meaning: Phrase, command: Command, rank: int) -> Key:
        return Key(name, self._ui.t(meaning), partial(self.perform, command), rank, command)

    def _here(self) -> tuple[Page, Position]:
        self._other_key()
        self._ui.notice = None
        page = self._ui.page()
        return page, self.position(page)

    def _maybe_held(self, now: float) -> None:
        """One press is one step. A second Enter may be a held key's first repeat, so it counts only
        once no third has followed it, and never where a slip would cost a card."""
        page, is_quick = self._ui.page(), now < self._last_enter + _REPEAT_GAP
        if self._doubtful_enter:
            self._doubtful_enter.cancel()
        elif page.guarded or (page.felt and (is_quick or not page.felt.passing)):
            pass
        elif is_quick:  # sooner than any key repeats, so it was typed ahead
            self._confirm()
        else:
            self._doubtful_enter = self._ui.at(now + _REPEAT_GAP, self._other_key)

    def _other_key(self) -> None:
        """Notes that Enter is no longer held. An Enter that was in doubt then counts."""
        doubtful, self._doubtful_enter, self._held_until = self._doubtful_enter, None, -math.inf
        if doubtful and not doubtful.cancel_called:
            doubtful.cancel()
            self._confirm()

    def _confirm(self) -> None:
        page, position = self._here()
        selected = position.selected(page)
        if trio.current_time() < self._guarded_until:
            return
        do: Callable[[], object] | None = page.confirm
        if selected is not None:
            do = page.options[selected].run
        if do:
            do()
        elif page.options and not page.prompt:
            self._ui.complain(errors.NO_DEFAULT)

    def _move(self, page: Page, position: Position, by: int) -> None:
        if page.options:
            selected = position.selected(page)
            index = (min(0, -by) + by if selected is None else selected + by) % len(page.options)
            position.option, position.follows_cursor = page.options[index].identity, True
            self._guarded_until = -math.inf
