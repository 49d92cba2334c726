"""What a scene shows, with no word of how. Each display draws it, or reads it out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from donka_client.text.phrase import Command
from donka_protocol.cards import Card, Cards

Tone: TypeAlias = Literal["plain", "faint", "strong", "good", "bad"]
Sense: TypeAlias = Literal["seen", "heard"]
"""Whether a display is looked at or listened to. A part of a page can be marked `only` for one of
them, since a listener needs words for what a viewer can simply see."""

Sound: TypeAlias = Literal["call", "hearts", "queen", "moon"]
"""A terminal has only its bell, which it keeps for a `call` to the player."""

Role: TypeAlias = Literal[
    "plain", "main", "accept", "back", "previous", "next", "chat", "more", "aid", "danger"
]
"""What an action is for, so that a display can give it a place or a shape of its own. `main` is
prominent although Enter does not take it, `more` opens a level below, `aid` helps to choose a card,
and `danger` stands apart."""


@dataclass(frozen=True)
class Action:
    """Something to choose, click or type."""

    label: str
    run: Callable[[], object]
    command: Command | None = None
    take: Callable[[str], object] | None = None
    """This is called in place of `run` when more is typed after the command's word."""
    turn: Callable[[int], object] | None = None
    """Steps a form's field back or forth."""
    value: str = ""
    details: Sequence[str] = ()
    subject: str = ""
    """Tells apart several actions that share a command, such as one for each table."""
    listed: bool = True
    """An unlisted action can still be typed, and then explains why it does not apply."""
    only: Sense | None = None
    choices: Sequence[str] = ()
    """All the values that `turn` steps through, `value` among them."""
    takes_numbers: bool = False
    """Whether a number typed while the cursor is on it is its value, and not another option's."""
    takes_text: bool = False
    """Whether a line that is typed while the cursor is on it, and is no command, is its value."""
    wraps: bool = True
    """Whether `turn` goes on from the last choice to the first, rather than stop at each end."""
    role: Role = "plain"
    name: str = ""
    """Typing this alone chooses the option, as its number does."""

    def fits(self, typed: str) -> bool:
        """Whether `typed` may follow the command's word, as its argument or as more of its
        label."""
        names = (self.label, *(self.command.words + self.command.label if self.command else ()))
        known = re.findall(r"\w+", " ".join(names).casefold())
        return bool(self.take) or all(word in known for word in typed.casefold().split())

    def invoke(self, typed: str) -> None:
        if typed and self.take:
            self.take(typed)
        else:
            self.run()

    @property
    def identity(self) -> object:
        """Keeps the cursor on an option while a live list changes around it."""
        return self.subject or self.command or self.label


class Text(NamedTuple):
    text: str
    tone: Tone = "plain"
    bullet: bool = False
    only: Sense | None = None
    names_winner: bool = False
    """A display with pictures draws a trophy beside such a text."""
    is_headline: bool = False
    """A display makes such a text stand out, in large letters if it can."""
    is_copyable: bool = False
    """A display with a clipboard gives it a button that copies it."""


class CardText(str):
    """A cell of a grid that lists cards. A display with pictures draws `cards` in its place."""

    cards: Cards

    def __new__(cls, text: str, cards: Cards) -> "CardText":
        made = super().__new__(cls, text)
        made.cards = cards
        return made


class Chair(NamedTuple):
    name: str
    roles: str
    is_taken: bool


class Grid(NamedTuple):
    """Rows whose first cell names them. The last of `rows` is a sum if `summed`."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    summed: bool = False
    numbers: bool = True
    strong_row: int | None = None
    only: Sense | None = None
    chairs: Sequence[Chair] = ()
    """If the rows are a table's seats, there is a chair for each. `strong_row` is the viewer's."""


class Glossary(NamedTuple):
    entries: Sequence[tuple[str, str]]
    only: Sense | None = None


class Chart(NamedTuple):
    title: str
    series: Sequence[tuple[str, Sequence[float]]]
    only: Sense | None = None


class Logo(NamedTuple):
    letters: str
    tagline: str


class QrCode(NamedTuple):
    """A link for a phone's camera. The page should also give the link in a `Text`."""

    url: str


class ShownCard(NamedTuple):
    card: Card
    caption: str = ""
    """A cost or a name, to be shown under the card."""
    face: Literal["plain", "dimmed", "played", "better"] = "plain"


class CardRow(NamedTuple):
    label: str
    cards: Sequence[ShownCard]
    spoken: str


class Bar(NamedTuple):
    label: str
    value: float
    marked: bool = False
    """Whether it stands out, and shows its value."""


class Bars(NamedTuple):
    title: str
    bars: Sequence[Bar]
    spoken: str
    scale: float = 5.0
    """A bar needs at least this value to fill the height, so that a small cost looks small."""


Block: TypeAlias = Text | Grid | Glossary | Chart | Logo | QrCode | CardRow | Bars


class Place(NamedTuple):
    """One side of the table."""

    name: str
    tag: str
    """A word that marks a bot, an absent player or a stand-in."""
    absent: bool
    awaited: bool
    note: str
    points: int
    total: int
    held: int
    """How many cards are in this hand."""
    card: Card | None
    winning: bool


class HandOfCards(NamedTuple):
    cards: Cards
    dimmed: Cards
    chosen: Cards
    raised: Cards
    cursor: Card | None
    clicked: Card | None
    """The card that one more click plays."""
    received: Cards
    hinted: Cards
    costs: Mapping[Card, Sequence[str]]
    """Each card's cost in several spellings, longest first. A display takes the first that fits."""
    click: Callable[[Card], object]
    put_down: Callable[[Card], object]
    mark: Callable[[], object]


class Felt(NamedTuple):
    """The table during a deal."""

    places: Sequence[Place]
    """The four sides, clockwise from the viewer's."""
    hand: HandOfCards
    last_trick: Cards
    last_taker: str
    passed: Cards
    received: Cards
    passing: str
    """Where the pass goes, until all four have passed."""
    pass_to: int
    """Which of `places` gets the viewer's pass in this deal; 0 if nobody does."""
    send_pass: Callable[[], object] | None
    moon: Sequence[str]
    is_watching: bool
    is_my_turn: bool
    """Whether a card can be chosen now, to pass or to play."""
    memory: Sequence[str]
    """Short lines of what a good player would remember. A display shows them if it has room."""
    advice: str
    """The hint in words, for as long as the hand shows it."""


class Prompt(NamedTuple):
    """Makes the command line the answer to a question."""

    answer: Callable[[str], object]
    default: str = ""
    secret: bool = False
    draft: str = ""
    """The line starts with this text: an answer that was refused, for the player to mend."""
    field: str = ""
    """Names what is asked, in any language, so that a half-typed answer stays with it."""
    is_number: bool = False


@dataclass(frozen=True, kw_only=True)
class Page:
    title: str
    corner: str = ""
    """Facts for the title bar, which matter more than the title when room is short."""
    clock: Text | None = None
    """The time left for the decision at hand. The scene makes a new page as it runs down."""
    blocks: Sequence[Block] = ()
    felt: Felt | None = None
    options: Sequence[Action] = ()
    footnote: str = ""
    buttons: bool = False
    """Whether the options are a row under the page rather than a list in it."""
    is_menu: bool = False
    is_question: bool = False
    """Whether its buttons are the answers to a question, which look alike in all questions."""
    default: int | None = 0
    """The option that Enter takes until the player moves to another."""
    offers: Sequence[Action] = ()
    """What someone is waiting for the player to do, such as to get a stuck table going."""
    prompt: Prompt | None = None
    status: Text = field(default=Text(""))
    step: Callable[[int], object] | None = None
    """What ← and → do, where they do not move between options."""
    confirm: Callable[[], object] | None = None
    """What Enter does on a page with no options."""
    social: bool = False
    """Whether the table's news and chat are shown."""
    from_end: bool = False
    """Whether the end matters most when the page does not fit."""
    guarded: bool = False
    """Whether it appears unasked, so that a key already on its way must not dismiss it."""
    chapter: object = None
    """A scene changes this value when it moves on, so that displays treat the page as new."""

    def as_it_is(self, sense: Sense) -> "Page":
        def applies(part: Block | Action) -> bool:
            return getattr(part, "only", None) in (None, sense)

        blocks, options = filter(applies, self.blocks), filter(applies, self.options)
        return replace(self, blocks=[*blocks], options=[*options])
