"""The stack of scenes, with the news and notices shown beside them. Every display drives it."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias

import trio

from donka_client.net.followed import Followed, R
from donka_client.text import commands
from donka_client.text.phrase import Command, Phrase
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui import interpreter
from donka_client.ui.page import Action, Page, Role, Sense, Sound, Text, Tone

if TYPE_CHECKING:  # the start screen is drawn sooner without the protocol's messages
    from donka_client.net.session import Session

NewsKind: TypeAlias = Literal["news", "deal", "chat", "narration"]
"""News of the kind `deal` is dropped when the deal is scored. `narration` says what a viewer can
see on the table, so it is announced and not kept."""

_USUAL_ROLES: dict[Phrase, Role] = {
    commands.OK.words: "accept",
    commands.BACK.words: "back",
    commands.NEXT.words: "next",
    commands.PREVIOUS.words: "previous",
    commands.SAY.words: "chat",
}
REPEAT_DELAY = 0.7
"""A terminal does not say when a key is released. A held key first repeats within this time."""
_WARNING_TIME = 10.0
_NOTICE_TIME = 8.0
"""How long a notice may hide the line that says what, or whom, the table waits for."""


class News(NamedTuple):
    text: str
    kind: NewsKind = "news"
    speaker: str = ""
    """Who said it, if it is chat. `text` begins with this name."""
    line: str = ""
    """Tells one line of chat from another, whatever its speaker is called by now."""


class Display:
    """Shows the top scene's page. A subclass overrides what it does differently."""

    sense: Sense = "seen"
    is_watched = True
    """Whether a person is looking. It is False for a pipe, where cards need not come slowly."""
    encoding = "utf-8"

    def __init__(self) -> None:
        self._stale = trio.Event()

    async def attend(self, ui: "Ui") -> None:
        """Shows `ui` and feeds it what the player does, until there is no more input."""

    async def next_change(self) -> None:
        await self._stale.wait()
        self._stale = trio.Event()

    def refresh(self) -> None:
        self._stale.set()

    def announce(self, line: str) -> None:
        self.refresh()

    def ring(self, sound: Sound = "call") -> None: ...
    def recite(self, page: Page) -> None: ...


class Outbox(Protocol):
    """The player's chat, for a display that holds each line until the server has taken it."""

    place: str
    unsent: dict[str, str]

    def say(self, text: str, id: str, place: str) -> None: ...


class Scene:
    """One place or dialogue. It says what to show, and acts on what the player does there."""

    is_question = False
    is_binding = False
    """Whether this scene keeps typed lines from reaching the scenes under it."""

    def __init__(self, ui: "Ui", draw: Callable[[Action], Page] | None = None) -> None:
        """A scene that is nothing but a page needs no subclass. `draw` makes the page, and is given
        its Back button."""
        self.ui, self.t, self._draw = ui, ui.t, draw
        self.identity = draw.__qualname__ if draw else type(self)
        """Of two scenes that share this, only the later stays open."""
        self.followed: dict[str, Followed[Any]] = {}

    def follow(self, answer: Followed[R]) -> Followed[R]:
        """Keeps `answer.now` up to date whenever this scene is open, in place of any earlier answer
        to the same type of request. If the server comes to refuse it, the scene closes."""

        def give_up(trouble: Trouble) -> None:
            if self in self.ui.scenes[1:]:
                self.ui.close_above(self)
                self.close()
                self.ui.report(trouble)

        answer.on_change, answer.on_refusal = self.ui.display.refresh, give_up
        self.followed[answer.request.tag] = answer
        self.ui.restack()
        return answer

    def page(self) -> Page:
        assert self._draw, "a subclass draws its own page"
        return self._draw(self.back())

    def actions(self) -> list[Action]:
        """What the menu offers here, beside the page's own options."""
        return []

    def understand(self, line: str) -> bool:
        """Acts on a line that is no command, if it means something here."""
        return False

    def is_busy(self) -> bool:
        """Whether the scene is about to change by itself. A script's next line waits meanwhile."""
        return False

    def call(self) -> str:
        """Says what the player is needed for. It is shown even if another scene is on top."""
        return ""

    def settings_changed(self) -> None:
        """Is called after a setting changes, even if another scene is on top."""

    def close(self) -> None:
        self.ui.close(self)

    def closed(self) -> None:
        """Is called when the scene leaves the stack."""

    def back(self) -> Action:
        return self.ui.action(commands.BACK, self.close)


class Ui:
    def __init__(
        self,
        t: Words,
        display: Display,
        nursery: trio.Nursery,
        everywhere: Callable[[], list[Action]],
        has_bell: Callable[[], bool] = lambda: True,
    ) -> None:
        """`everywhere` gives the actions that belong to no scene."""
        self.t, self.display, self._nursery, self.everywhere = t, display, nursery, everywhere
        self._has_bell = has_bell
        self.session: Session | None = None
        self.chat: Outbox | None = None
        self.offers: Callable[[], list[Action]] = list
        """What is added to every page. This and the two before are set while there is a server."""
        self.scenes: list[Scene] = []
        self.feed: deque[News] = deque(maxlen=200)
        self.notice: Text | None = None
        """An answer to what the player last did."""
        self.warning = ""
        self.alert = ""
        """What is wrong with the connection."""
        self._tasks = 0

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def player(self) -> str:
        """The id of whoever is signed in. What is half typed is theirs alone."""
        return self.session.me.id if self.session else ""

    @property
    def is_scripted(self) -> bool:
        """Whether the input is a script. It needs no pauses, and is spared any question that its
        next line was not written to answer."""
        return not self.display.is_watched

    def applies(self, only: Sense | None) -> bool:
        """Whether something that is `only` for a viewer, or for a listener, is for this player."""
        return only in (None, self.display.sense)

    def page(self) -> Page:
        """What is in front of the player."""
        page = self.top.page().as_it_is(self.display.sense)
        return replace(page, offers=[*self.offers(), *page.offers])

    def show(self, scene: Scene) -> None:
        """Makes `scene` the only one."""
        gone, self.scenes = self.scenes, [scene]
        for old in gone:
            old.closed()
        self.restack()

    def open(self, scene: Scene) -> None:
        """Covers the stack with `scene`. Asking for the same page twice does not pile it up."""
        twin = next((old for old in self.scenes[1:] if old.identity == scene.identity), None)
        if twin and not scene.is_question:
            self.close_above(twin)
            self.close(twin)
        self.scenes.append(scene)
        self.restack()

    def close(self, scene: Scene) -> None:
        if scene in self.scenes[1:]:
            self.scenes.remove(scene)
            scene.closed()
            self.restack()

    def restack(self) -> None:
        """Tells the server and the display that the open scenes, or what they follow, changed."""
        if self.session:
            self.session.follow_only(f for scene in self.scenes for f in scene.followed.values())
        self.display.refresh()

    def uncover(self) -> None:
        self.close_above(self.scenes[0])

    def close_above(self, scene: Scene) -> None:
        for above in self.scenes[self.scenes.index(scene) + 1 :]:
            self.close(above)

    def tell(self, text: str, kind: NewsKind = "news") -> None:
        if kind != "narration":
            self.feed.append(News(text, kind))
        self.display.announce(text)

    def ring(self, sound: Sound = "call") -> None:
        if self._has_bell():
            self.display.ring(sound)

    def forget(self, *kinds: NewsKind) -> None:
        self.feed = deque((news for news in self.feed if news.kind not in kinds), self.feed.maxlen)

    def notify(
        self, text: str, tone: Tone = "plain", *, only: Sense | None = None, brief: bool = False
    ) -> None:
        """A notice stays until the player's next key, unless it is `brief` or is in the way."""
        if not self.applies(only):
            return
        notice = self.notice = Text(text, tone)

        def make_way() -> None:
            if self.notice is notice and (
                brief or self.scenes[0].call() or self.page().status.text
            ):
                self.notice = None

        self.at(trio.current_time() + _NOTICE_TIME, make_way)
        self.display.announce(text)

    def complain(self, phrase: Phrase, **values: object) -> None:
        self.notify(self.t(phrase, **values), "bad")

    def report(self, trouble: Trouble) -> None:
        self.notify(trouble.explain(self.t), "bad")

    def warn(self, text: str) -> None:
        """Shows `text` for a while. Unlike a notice, it does not go at the player's next key."""
        self.warning = text
        self.at(trio.current_time() + _WARNING_TIME, lambda: self.withdraw_warning(text))
        self.display.announce(text)

    def withdraw_warning(self, text: str) -> None:
        if self.warning == text:
            self.warning = ""

    def set_alert(self, text: str) -> None:
        if text != self.alert:
            self.alert = text
            self.display.announce(text)

    def spawn(self, task: Callable[..., Awaitable[object]], *values: object) -> None:
        """Starts something that has to wait, for the server or for the player's answer."""

        async def run_and_report() -> None:
            try:
                await task(*values)
            except Trouble as trouble:
                self.report(trouble)
            finally:
                self._tasks -= 1
                self.display.refresh()

        self._tasks += 1
        self._nursery.start_soon(run_and_report)

    def action(
        self,
        command: Command,
        run: Callable[..., object],
        label: str = "",
        *,
        take: Callable[[str], object] | None = None,
        with_text: bool = False,
        listed: bool = True,
        role: Role | None = None,
    ) -> Action:
        """`run` is started as a task if it is an async function. `with_text`, it gets anything that
        is typed after the command's word."""
        run = partial(self.spawn, run) if iscoroutinefunction(run) else run
        take = run if with_text else take
        role = role or _USUAL_ROLES.get(command.words, "plain")
        return Action(label or self.t(command.label), run, command, take, listed=listed, role=role)

    def at(self, deadline: float, callback: Callable[[], object]) -> trio.CancelScope:
        """Calls back at that time, unless the returned scope is cancelled first."""
        scope = trio.CancelScope()

        async def wait() -> None:
            with scope:
                await trio.sleep_until(deadline)
            if not scope.cancel_called:
                callback()
                self.display.refresh()

        self._nursery.start_soon(wait)
        return scope

    def is_busy(self) -> bool:
        if self.top.is_question or self.alert:
            return False
        return self._tasks > 0 or any(scene.is_busy() for scene in self.scenes)

    def on_offer(self) -> set[Command]:
        """The commands that apply now, beside the page's own."""
        actions = [action for scene in self.listeners() for action in scene.actions()]
        return {action.command for action in actions if action.command and action.listed}

    def perform(self, command: Command, text: str = "") -> None:
        """Carries out `command`, for a key or a click that stands for it."""
        self.notice = None
        interpreter.perform(self, command, text)

    def escape(self) -> None:
        self.notice = None
        if len(self.scenes) == 1:
            self.perform(commands.MENU)
        else:
            backs = (option.run for option in self.page().options if option.role == "back")
            next(backs, self.top.close)()

    def enter(self, line: str, at: Action | None = None) -> None:
        """Acts on a typed line that is not blank. `at` is the option under the cursor, if any."""
        self.notice = None
        interpreter.interpret(self, line, at)

    def listeners(self) -> list[Scene]:
        """The scenes that a typed line can reach, from the top down."""
        return [self.top] if self.top.is_binding else self.scenes[::-1]
