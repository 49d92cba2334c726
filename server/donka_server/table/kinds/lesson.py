"""A private table at which a learner plays a few tricks of a scripted deal, towards a goal."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any, Literal

from donka_protocol.cards import PASS_SIZE, Card, Cards, Seat
from donka_protocol.learning import LessonName, LessonView
from donka_protocol.rules import MAX_TARGET, Rules
from donka_protocol.views import scorers
from donka_server.deals.dealer import Dealer
from donka_server.deals.lessons import SCRIPTS, Script
from donka_server.engine import game as engine
from donka_server.engine.game import Game
from donka_server.engine.view import view_of
from donka_server.history import log
from donka_server.history.sitters import NameOf
from donka_server.table.kinds.ordinary import Ordinary

LEARNER = 0


class Lesson(Ordinary, tag="lesson"):
    name: LessonName
    kept: tuple[log.Moved, ...] = ()
    """After a wrong card is taken back: the moves that came before it."""

    is_private = True
    has_host = False
    after_game = "nothing"
    seat_is_kept = "never"

    @property
    def attempt(self) -> str:
        return f"lesson {self.name}"

    @property
    def rules(self) -> Rules:
        return Rules(target=MAX_TARGET, passing=self._script.passing)

    def beginning(self, began: log.Began) -> log.Began:
        return replace(began, deals=1, counts=False)

    def next_deal(self, dealt_so_far: int, dealer: Dealer) -> list[log.Entry]:
        hands = tuple(_cards(hand) for hand in self._script.hands)
        game, moves = engine.start_deal(Game(self.rules), hands), list(self.kept)
        while not self.kept and len(moves) < 4 * self._script.opening:
            moves.append(log.Moved(seat := game.to_move[0], self.scripted_move(game, seat)))
            game = engine.move(game, seat, moves[-1].cards)
        return [log.Dealt(hands, prepared=True), *moves]

    def scripted_move(self, game: Game, seat: Seat) -> Cards:
        view, liked = view_of(game, seat), _cards(self._script.hands[seat])
        if view.phase == "passing":
            return liked[-PASS_SIZE:]
        return next((card,) for card in liked + view.received if card in view.legal)

    def has_stopped(self, game: Game) -> bool:
        return self.outcome(game) is not None

    def result(self, match: log.Match) -> tuple[int, ...] | None:
        return () if self.outcome(match.game) == "solved" else None

    def view_fields(self, match: log.Match | None, name_of: NameOf) -> dict[str, Any]:
        outcome = self.outcome(match.game) if match else None
        if match is None or outcome != "failed":
            return {"lesson": LessonView(self.name, outcome)}
        count, right = self._first_mistake(match)
        return {"lesson": LessonView(self.name, outcome, match.moves[count].cards, right)}

    def taken_back(self, match: log.Match) -> "Lesson":
        """The same lesson, from just before the move that made it fail."""
        count, _ = self._first_mistake(match)
        return replace(self, kept=match.moves[:count])

    def outcome(self, game: Game) -> Literal["solved", "failed"] | None:
        tricks = game.deal.tricks if game.deal else ()
        takers = scorers(tricks)
        is_at_end = len(tricks) >= self._script.last_trick
        has_failed = {
            "every trick": any(trick.winner != LEARNER for trick in tricks),
            "no points": LEARNER in takers,
            "stop the moon": is_at_end and len(takers) == 1,
            "moon": bool(takers - {LEARNER}),
        }[self._script.goal]
        return "failed" if has_failed else "solved" if is_at_end else None

    def right_move(self, game: Game) -> Cards | None:
        """A move of the learner's that keeps the goal in reach. A pass is the highest such."""
        view = view_of(game, LEARNER)
        moves: Iterable[Cards] = ((card,) for card in view.legal)
        if view.phase == "passing":
            moves = combinations(sorted(view.hand, key=lambda card: -card.rank), PASS_SIZE)
        after = ((cards, engine.move(game, LEARNER, cards)) for cards in moves)
        return next((cards for cards, then in after if self._is_in_reach(then)), None)

    @property
    def _script(self) -> Script:
        return SCRIPTS[self.name]

    def _is_in_reach(self, game: Game) -> bool:
        while not (outcome := self.outcome(game)) and LEARNER not in game.to_move:
            game = engine.move(game, game.to_move[0], self.scripted_move(game, game.to_move[0]))
        return outcome == "solved" if outcome else self.right_move(game) is not None

    def _first_mistake(self, match: log.Match) -> tuple[int, Cards]:
        """How many moves came before it, and a right move in its place."""
        game = match.dealt
        assert game is not None
        for count, move in enumerate(match.moves):
            before, game = game, engine.move(game, move.seat, move.cards)
            is_chosen = move.seat == LEARNER and count >= 4 * self._script.opening
            if is_chosen and not self._is_in_reach(game):
                return count, self.right_move(before) or ()
        raise ValueError("the lesson has not failed")


def _cards(listed: str) -> Cards:
    return tuple(map(Card, listed.split()))
