"""A logged game, opened for looking back. Only its finished deals are kept."""

from dataclasses import dataclass, replace
from functools import cached_property

from donka_protocol.cards import Cards, Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import GameView, Scores
from donka_server.engine import game as engine
from donka_server.engine.deal import Deal, Hands
from donka_server.engine.game import Game
from donka_server.engine.view import view_of
from donka_server.history import log
from donka_server.history.log import Entry, Match, Moved
from donka_server.history.sitters import NameOf, names_of


@dataclass(frozen=True)
class MoveMade:
    """A move, and the match as it stood just before."""

    move: Moved
    before: Match

    @property
    def trick(self) -> int:
        """0 is the pass."""
        deal = self.before.game.deal
        assert deal is not None
        return 0 if deal.is_passing else len(deal.tricks) + 1

    @property
    def player(self) -> str | None:
        """The person who made it, unless a bot or a stand-in did."""
        if isinstance(self.move, log.StandInMoved):
            return None
        return self.before.sitters[self.move.seat].player

    @property
    def view(self) -> GameView:
        return view_of(self.before.game, self.move.seat)


@dataclass(frozen=True)
class FinishedDeal:
    start: Match
    end: Match

    @cached_property
    def steps(self) -> list[MoveMade]:
        """The moves that were not taken back. They are made on demand, to save memory."""
        steps: list[MoveMade] = []
        match = self.start
        for entry in self.end.entries_of_part[1:]:  # the first of them dealt the cards
            before, match = match, log.apply(match, entry)
            if isinstance(entry, Moved):
                steps.append(MoveMade(entry, before))
            del steps[len(match.moves) :]
        return steps

    @property
    def deal(self) -> Deal:
        assert self.end.game.deal is not None
        return self.end.game.deal

    @property
    def hands(self) -> Hands:
        """The hands as they were dealt, before the pass."""
        assert self.start.game.deal is not None
        return self.start.game.deal.hands

    @property
    def scores(self) -> Scores:
        return self.end.game.scores[-1]

    def names(self, name_of: NameOf) -> tuple[str, ...]:
        return names_of(self.end.sitters, name_of)

    @property
    def is_bot(self) -> tuple[bool, ...]:
        return tuple(sitter.player is None for sitter in self.end.sitters)

    def seat_of(self, player: str) -> Seat | None:
        """Two merged players may have held two seats, and then it is the one that was played."""
        held = sorted(seat for holder, seat in self.end.hands_seen if holder == player)
        own = [move.seat for move in self.end.moves if not isinstance(move, log.StandInMoved)]
        return max(held, key=own.count, default=None)

    def seat_for(self, player: str, asked: Seat | None) -> Seat:
        """The seat that was asked for, or else the player's own, or else seat 0."""
        return (self.seat_of(player) or 0) if asked is None else asked

    def decisions(self, seat: Seat, player: str | None) -> list[MoveMade]:
        """The seat's free choices; if `player` is given, those that this person made."""
        steps = [step for step in self.steps if step.move.seat == seat]
        return [s for s in steps if player in (None, s.player) and len(s.view.legal) != 1]

    def decision(self, player: str, trick: int) -> MoveMade:
        """The player's choice in that trick, which a puzzle is about."""
        for step in self.decisions(self.seat_for(player, None), player):
            if step.trick == trick:
                return step
        raise Refusal(Code.NO_SUCH_PUZZLE)

    def with_instead(self, step: MoveMade, cards: Cards) -> Game:
        """The game just after another move than `step`'s. The others' passes stand."""
        game = engine.move(step.before.game, step.move.seat, cards)
        for seat in game.to_move if game.phase == "passing" else ():
            game = engine.move(game, seat, self.deal.passes[seat])
        return game

    def practice_log(self, seat: Seat, trick: int) -> list[Entry]:
        """The deal's entries for a new log, which stop just short of `seat`'s move in `trick`."""
        if trick == 0:  # the others' passes stand, so that the two scores can be compared
            steps = [step for step in self.steps if step.trick == 0 and step.move.seat != seat]
        else:
            turns = [(step.trick, step.move.seat) for step in self.steps]
            steps = list(self.steps[: turns.index((trick, seat))])
        last_deal = [log.LastDealCalled()] if self.end.game.last_deal else []
        moves = [Moved(step.move.seat, step.move.cards) for step in steps]
        mine = next((s for s in self.steps if (s.trick, s.move.seat) == (trick, seat)), None)
        recalled = log.Recalled((mine.before if mine else self.start).bot_levels)
        return [log.Dealt(self.hands, prepared=True), recalled, *last_deal, *moves]


class Replay:
    """A game's finished deals. It takes one entry at a time, so a long log can be read in parts."""

    def __init__(self, first: Entry) -> None:
        self.match = log.apply(None, first)
        self.deals: list[FinishedDeal] = []
        self._start = self.match

    def add(self, entry: Entry) -> None:
        self.match = log.apply(self.match, entry)
        if isinstance(entry, log.Dealt):
            self._start = self.match
        elif isinstance(entry, Moved) and not self.match.game.to_move:
            self.deals.append(FinishedDeal(self._start, self.match))

    def withhold(self) -> None:
        """Forgets a tournament's deals, and their scores, that some table has yet to finish."""
        match = self.match
        if match.began.tournament and match.disclosed < len(self.deals):
            del self.deals[match.disclosed :]
            game = self.deals[-1].end.game if self.deals else Game(match.began.rules)
            self.match = replace(match, game=game)

    def check_open_to(self, player: str) -> None:
        has_sat_in_it = any(share.player == player for share in self.match.shares)
        if self.match.game.phase != "over" and not has_sat_in_it:
            raise Refusal(Code.GAME_UNFINISHED)

    def deal(self, number: int) -> FinishedDeal:
        for finished in self.deals:
            if finished.deal.number == number:
                return finished
        raise Refusal(Code.NO_SUCH_DEAL)

    def played_against(self, one: str, other: str) -> bool:
        """Whether two players both made moves of their own, from different seats, in one deal."""
        both = {one, other}
        for deal in (*self.deals, FinishedDeal(self._start, self.match)):
            if both <= {player for player, _ in deal.end.hands_seen}:
                theirs = [step for step in deal.steps if step.player in both]
                players, seats = {s.player for s in theirs}, {s.move.seat for s in theirs}
                if len(players) > 1 and len(seats) > 1:
                    return True
        return False
