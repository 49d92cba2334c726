"""The whole standings of a tournament, with the viewer's hands one round at a time."""

from functools import partial

from donka_client.net.session import Session
from donka_client.scenes.tournament import results
from donka_client.text import commands, tournament
from donka_client.text.phrase import Command
from donka_client.ui.page import Action, Page
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies, requests
from donka_protocol.tournaments import Comparison


class StandingsScene(Scene):
    def __init__(self, ui: Ui, session: Session, news: replies.Tournament) -> None:
        super().__init__(ui)
        self._session, self._first_heard = session, news
        self._earlier: tuple[int, tuple[Comparison, ...]] | None = None
        """The round that the player has turned back to, and their hands in it."""

    @property
    def has_earlier_rounds(self) -> bool:
        return any(hand.round > 1 for hand in self._first_heard.comparisons)

    def page(self) -> Page:
        t, me, news = self.t, self._session.me.id, self._session.tournament
        news = news if news and news.id == self._first_heard.id else self._first_heard
        latest = news.comparisons[0].round if news.comparisons else 0
        shown, hands = self._earlier or (latest, news.comparisons)
        steps = ((commands.PREVIOUS, shown - 1), (commands.NEXT, shown + 1))
        name = t(tournament.TOURNAMENT_NAMED, name=news.name)
        return Page(
            title=t.joined(t(commands.STANDINGS.label), name),
            blocks=[
                *results.outcome(t, news, me),
                *results.standings(t, news, me, whole=True),
                *results.comparisons(t, shown, hands, me, whole=True),
            ],
            options=[self.back(), *(self._turn(*step) for step in steps if 1 <= step[1] <= latest)],
            buttons=True,
            from_end=self._earlier is not None,
            chapter=self._earlier and shown,
        )

    def _turn(self, command: Command, number: int) -> Action:
        label = self.t(tournament.HANDS_OF_ROUND, n=number)
        return self.ui.task_action(command, partial(self._fetch, number), label, role="plain")

    async def _fetch(self, number: int) -> None:
        request = requests.Standings(self._first_heard.id, number)
        self._earlier = number, (await self._session.ask(request, replies.Tournament)).comparisons
