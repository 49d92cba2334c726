"""A player's own mistakes as puzzles: the table as it was, and the verdict on a new try."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from donka_client.net.session import Session
from donka_client.scenes.card_counting import remembered
from donka_client.scenes.coach.advice import sentences
from donka_client.scenes.coach.decision import as_at_table, on_a_page, totals, worth_knowing
from donka_client.scenes.describe import SeatNames
from donka_client.scenes.table import facts
from donka_client.scenes.table.deal_page import deal_page
from donka_client.scenes.table.hand import Hand, Move
from donka_client.scenes.table.playback import Beat
from donka_client.text import coach, commands, menus, review
from donka_client.text.cards import cards_like, parse_cards
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import show_info
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies, requests
from donka_protocol.views import View


def puzzle_action(ui: Ui, session: Session) -> Action:
    return ui.action(commands.PUZZLE, partial(_open_next, ui, session))


async def _open_next(ui: Ui, session: Session) -> None:
    ui.open(_PuzzleScene(ui, session, await session.ask(requests.Puzzle(), replies.Puzzle)))


class _PuzzleScene(Scene):
    is_binding = True  # nothing that is typed here may reach a real game underneath

    def __init__(self, ui: Ui, session: Session, puzzle: replies.Puzzle) -> None:
        super().__init__(ui)
        self._session, self._puzzle = session, puzzle
        self._view = as_at_table(puzzle.view, puzzle)
        self._seats = SeatNames(ui.t, self._view)
        self._hand = Hand(ui, session, Beat(self._view), lambda m: ui.spawn(partial(self._try, m)))
        self._solution: replies.Solution | None = None
        self._in_full = False

    def page(self) -> Page:
        page = self._result(self._solution) if self._solution else self._question()
        if self.ui.scenes[0].call():
            to_table = Action(self.t(review.TO_THE_TABLE), self.ui.uncover)
            return replace(page, offers=[to_table, *page.offers])
        return page

    def actions(self) -> list[Action]:
        ui, t, view = self.ui, self.t, self._view
        gone = Page(title=t(commands.GONE.label), blocks=facts.cards_gone(t, view))

        def tell(fact: Callable[[Words, View], str]) -> Callable[[], None]:
            return lambda: ui.notify(fact(t, view))

        return [
            self.back(),
            ui.action(commands.GONE, partial(show_info, ui, lambda: gone)),
            ui.action(commands.SCORES, tell(partial(totals, seats=self._seats))),
            ui.action(commands.LAST, tell(facts.last_trick)),
            ui.action(commands.HAND, tell(facts.hand), listed=False),
            ui.action(commands.TRICK, tell(facts.trick), listed=False),
            ui.action(commands.PLAY, self._hand.confirm, take=self._hand.typed, listed=False),
        ]

    def understand(self, line: str) -> bool:
        if cards := parse_cards(line) or cards_like(line):
            self._hand.typed(line)
        return bool(cards)

    def _question(self) -> Page:
        t, view, left = self.t, self._view, self._puzzle.left
        page = deal_page(t, Beat(view), self._hand)
        told = [
            t(review.FIND_BETTER),
            *(f"{each}." for each in worth_knowing(t, view, self._seats, with_totals=True)),
        ]
        told += [facts.trick(t, view), facts.hand(t, view)] if view.trick else []
        assert page.felt is not None
        task = sentences(t(review.FIND_BETTER), *(f"{each}." for each in remembered(t, view)))
        gone = [each for each in self.actions() if each.command == commands.GONE and view.tricks]
        return replace(
            page,
            felt=page.felt._replace(advice=task),
            offers=[replace(each, only="seen", role="aid") for each in gone],
            title=t.joined(
                t(review.PUZZLES_LEFT, n=left) if left > 1 else t(review.LAST_PUZZLE),
                "" if view.rules.deals else t(menus.TO_TARGET, n=view.rules.target),
            ),
            corner=page.corner if view.trick else "",
            blocks=[*dict.fromkeys([*(Text(line, only="heard") for line in told), *page.blocks])],
            status=Text(t(coach.THINKING), "faint") if self._hand.is_sending else page.status,
            social=False,
        )

    def _result(self, solution: replies.Solution) -> Page:
        t, view, verdict = self.t, self._view, solution.verdict
        said = t(review.FAILED) if verdict.mistake else t(review.SOLVED, played=solution.played)
        onward = self.ui.action(
            commands.NEXT, partial(_open_next, self.ui, self._session), t(review.NEXT_PUZZLE)
        )
        return Page(
            title=t(commands.PUZZLE.label),
            blocks=[
                Text(sentences(said, "" if solution.left else t(review.ALL_SOLVED)), "strong"),
                *on_a_page(t, view, self._seats, verdict.chosen, verdict, self._in_full),
            ],
            options=[
                *([onward] if solution.left else []),
                *([] if self._in_full else [self.ui.action(commands.WHY, self._say_why)]),
                self.back(),
            ],
            chapter=self._in_full,
            buttons=True,
            guarded=True,
        )

    def _say_why(self) -> None:
        self._in_full = True

    async def _try(self, move: Move) -> None:
        """Cards are chosen as at a table, but go to the coach."""
        puzzle = self._puzzle
        cards = move.cards if isinstance(move, requests.Pass) else (move.card,)
        request = requests.Solve(puzzle.game, puzzle.view.deal, puzzle.trick, cards)
        try:
            self._solution = await self._session.ask(request, replies.Solution)
        except Trouble:
            self._hand.is_sending = False
            raise
