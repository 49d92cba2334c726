"""Choosing cards and sending them. The server alone judges whether a card may be played."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

import trio

from donka_client.net.session import Refused, Session
from donka_client.scenes.coach.advice import advise, cost_labels
from donka_client.scenes.describe import SeatNames
from donka_client.scenes.table.playback import Beat
from donka_client.scenes.table_state import is_in_person, is_stood_in_for
from donka_client.text import coach, errors, play
from donka_client.text.cards import cards_like, parse_cards
from donka_client.ui.page import HandOfCards
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.cards import DECK, PASS_SIZE, Card, Cards, in_order
from donka_protocol.coaching import Advice
from donka_protocol.errors import Code
from donka_protocol.views import View

Move: TypeAlias = requests.Pass | requests.Play

DOUBLE_PRESS = 0.4
"""A second Enter within this many seconds of a move is taken for a slip, and ignored."""


def moment(view: View) -> object:
    """Names the decision at hand. Unlike `seq`, it stays the same while the others move."""
    return view.game, view.deal, view.phase, len(view.tricks)


class Hand:
    def __init__(
        self, ui: Ui, session: Session, beat: Beat, deliver: Callable[[Move], object]
    ) -> None:
        self._ui, self._session, self._beat, self._deliver = ui, session, beat, deliver
        self.cursor: Card | None = None
        self.chosen: Cards = ()
        self.hint: Advice | None = None
        self.says_why = False
        """Whether the hint is shown with its figures."""
        self._clicked: Card | None = None
        self._stepped_to: Card | None = None
        self.is_sending = False
        self._measure_explained = ""
        self._no_enter_until = 0.0
        self.follow(beat)

    @property
    def _view(self) -> View:
        return self._beat.view

    @property
    def may_pass(self) -> bool:
        view = self._view
        return view.phase == "passing" and view.seat in view.waiting_for and not self.is_sending

    @property
    def may_play(self) -> bool:
        return self._beat.kind == "live" and bool(self._view.legal) and not self.is_sending

    @property
    def is_due(self) -> bool:
        return self.may_pass or self.may_play

    @property
    def is_online(self) -> bool:
        return self._session.is_online

    @property
    def in_mind(self) -> Cards:
        """The legal card that the player has raised, or the three that they have marked to pass."""
        if self.may_pass:
            return self.chosen if len(self.chosen) == PASS_SIZE else ()
        card = self._clicked or self._stepped_to
        return (card,) if card and card in self._view.legal else ()

    def follow(self, beat: Beat) -> None:
        before, self._beat, view = self._view, beat, beat.view
        if moment(before) != moment(view) or before.hand != view.hand:
            self.chosen, self.hint, self._clicked, self.is_sending = (), None, None, False
            self.says_why, self._stepped_to = False, None
        if self._clicked and self._clicked not in self._reach():
            self._clicked = None  # it was raised early, and may not be played
        if self.cursor not in view.hand or before.phase != view.phase:
            self.cursor = None
        if self.is_due and self.cursor not in self._reach():
            self.cursor = next(iter(self._reach()), None)

    def refused(self, error: replies.Error) -> None:
        self.is_sending = False
        trick = self._view.trick
        if error.code == Code.MUST_FOLLOW_SUIT and trick and trick.cards:
            suit = self._ui.t(play.ONE_OF_SUIT[trick.cards[0].suit])
            self._ui.complain(errors.FOLLOW_WITH, suit=suit)
        else:
            self._ui.report(Refused(error))

    def step(self, by: int) -> None:
        if cards := self._reach():
            start = cards.index(self.cursor) if self.cursor in cards else min(0, -by)
            self.cursor, self._clicked = cards[(start + by) % len(cards)], None
            self._stepped_to, self._no_enter_until = self.cursor, 0.0

    def mark(self) -> None:
        if self.may_pass and self.cursor:
            self._toggle(self.cursor)

    def confirm(self) -> None:
        if self.may_pass and len(self.chosen) == PASS_SIZE:
            self._send(requests.Pass(self.chosen, self._view.deal))
        elif self.may_pass:
            self.mark()
        elif self.may_play and self.cursor and trio.current_time() >= self._no_enter_until:
            self.play(self.cursor)

    def click(self, card: Card) -> None:
        if self.may_pass:
            self.cursor = card
            self._toggle(card)
        elif self.may_play and (card == self._clicked or card not in self._view.legal):
            self.play(card)
        else:
            self.cursor = self._clicked = card

    def put_down(self, card: Card) -> None:
        if self.may_pass and card in self.chosen:
            self._toggle(card)
        if card == self._clicked:
            self._clicked = None

    def typed(self, line: str) -> None:
        """A rank or a suit alone is enough if it fits only one of the cards on offer."""
        held = [card for card in in_order(self._view.hand) if card in cards_like(line)]
        meant = tuple([card for card in held if card in self._view.legal] or held)
        if (cards := parse_cards(line)) or len(meant) == 1:
            self._take(cards or meant)
        elif cards_like(line):
            self._ui.complain(errors.WHICH_OF if meant else errors.NONE_LIKE, cards=meant)
        else:
            self._ui.complain(errors.WHICH_CARD)

    def _take(self, cards: Cards) -> None:
        view = self._view
        if view.seat is None:
            self._refuse(Code.NOT_SEATED)
        elif view.phase not in ("passing", "playing"):
            self._refuse(Code.WRONG_PHASE)
        elif missing := [card for card in cards if card not in view.hand]:
            self._ui.complain(errors.NOT_HELD, card=missing[0])
        elif self.may_pass:
            self._typed_for_pass(cards)
        elif not self.may_play:
            self._refuse(Code.NOT_YOUR_TURN)
        elif len(cards) > 1:
            self._ui.complain(errors.ONE_CARD)
        else:
            self.play(cards[0])

    def play(self, card: Card) -> None:
        self._send(requests.Play(card, self._view.deal, len(self._view.tricks) + 1))
        if card in self._view.legal:
            self._no_enter_until = trio.current_time() + DOUBLE_PRESS

    @property
    def has_question(self) -> bool:
        """Whether "Why?" would add to the hint that is shown."""
        return self.hint is not None and not (self.says_why and self._is_answered(self.in_mind))

    async def ask_hint(self, why: bool = False, typed: str = "") -> None:
        """The hint is compared with the cards that are `typed`, or else with those in mind."""
        t, asked, mine, hint = self._ui.t, self._view, parse_cards(typed) or self.in_mind, self.hint
        if asked.hints and not self.is_due:
            self._refuse(Code.NOT_YOUR_TURN if asked.hand else Code.WRONG_PHASE)
            return
        if hint is None or not self._is_answered(mine):
            if asked.hints:
                self._ui.notify(t(coach.THINKING), "faint", only="seen")
            hint = await self._session.ask(requests.Hint(mine), replies.Hint)
            self._ui.notice = None
            if moment(self._view) != moment(asked) or not set(hint.cards) <= set(self._view.hand):
                return
            hint = self.hint = replace(hint, cards=in_order(hint.cards))
        self.says_why = why
        self._say_hint(hint)
        if self._ui.applies("seen"):  # only a viewer would notice the choice, and could undo it
            self._point_at(hint)

    def _is_answered(self, mine: Cards) -> bool:
        hint = self.hint
        return hint is not None and in_order(mine) in ((), hint.cards, in_order(hint.rather_than))

    def picture(self) -> HandOfCards:
        view, passing = self._view, self._view.phase == "passing"
        in_person = is_in_person(view)
        on_turn = self._beat.kind == "live" and bool(view.legal) and in_person
        cursor = self.cursor if in_person else None
        return HandOfCards(
            cards=in_order(view.hand),
            dimmed=tuple(card for card in view.hand if on_turn and card not in view.legal),
            chosen=self.chosen,
            raised=self.chosen if passing else (cursor,) if cursor else (),
            cursor=cursor,
            clicked=self._clicked if in_person else None,
            received=() if view.tricks else view.received,
            hinted=self.hint.cards if self.hint else (),
            costs=cost_labels(self._ui.t, self.hint) if self.hint and self.says_why else {},
            click=self.click,
            put_down=self.put_down,
            mark=self.mark,
        )

    def _reach(self) -> Cards:
        """The cards that the arrows stop at."""
        return in_order(self._view.legal if self.may_play else self._view.hand)

    def _toggle(self, card: Card) -> None:
        if card not in self.chosen and len(self.chosen) == PASS_SIZE:
            self._ui.complain(errors.THREE_ALREADY)
        else:
            self.chosen = tuple(c for c in DECK if (c in self.chosen) != (c == card))

    def _typed_for_pass(self, cards: Cards) -> None:
        if len(cards) >= PASS_SIZE:
            self._send(requests.Pass(cards[: PASS_SIZE + 1], self._view.deal))
            return
        for card in cards:
            self._toggle(card)
        if len(self.chosen) < PASS_SIZE:
            t = self._ui.t
            self._ui.notify(t(play.CHOSEN, cards=t.or_none(t.cards(self.chosen))), only="heard")

    def _send(self, move: Move) -> None:
        if not self._session.is_online:
            self._ui.complain(errors.OFFLINE)
            return
        if is_stood_in_for(self._view):
            self._session.send(requests.Resume())
        self._deliver(move)
        self.is_sending = True

    def _point_at(self, hint: Advice) -> None:
        if not (self.says_why and self.in_mind):  # a question leaves one's own choice as it is
            self.cursor = hint.cards[0]
            self.chosen = hint.cards if self.may_pass else ()
        if self.says_why and hint.costs and self._measure_explained != hint.measure:
            self._measure_explained = hint.measure
            costs = self._ui.t(coach.COSTS[hint.measure]).lower()
            self._ui.tell(self._ui.t(coach.BY_THE_CARDS, costs=costs), "deal")

    def _say_hint(self, hint: Advice) -> None:
        t = self._ui.t
        self._ui.notify(advise(t, hint, SeatNames(t, self._view).name, self.says_why), only="heard")
        costs = cost_labels(t, hint).items() if self.says_why else ()
        if others := [f"{t.card(c)} {cost[0]}" for c, cost in costs if c not in hint.cards]:
            self._ui.notify(f"{t(coach.COSTS[hint.measure])}: {'; '.join(others)}.", only="heard")

    def _refuse(self, code: Code) -> None:
        self._ui.complain(errors.REFUSALS[code])
