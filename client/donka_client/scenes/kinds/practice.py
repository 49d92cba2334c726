"""A practice table, where a finished deal is played again against bots and does not count."""

from dataclasses import replace
from functools import partial

from donka_client.scenes.describe import SeatNames
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_kind import TableKind
from donka_client.text import coach, commands, play
from donka_client.ui.page import Action, Grid, Page, Text
from donka_protocol import requests


class PracticeScene(TableScene):
    kind = TableKind("practice", play.PRACTICE, is_game=False, is_hosted=False)

    def leave(self) -> Action:
        return replace(super().leave(), label=self.t(coach.END_PRACTICE))

    def after_game(self) -> Page:
        t, view, original = self.t, self.view, self.view.retry
        assert original and view.seat is not None
        scores = view.scores[-1] if view.scores else view.points
        gain = original.scores[view.seat] - scores[view.seat]
        said = coach.BETTER if gain > 0 else coach.WORSE if gain else coach.SAME_SCORE
        # Other people may have held the cards the first time, so the columns name no players.
        header = ("", t(coach.THIS_SEAT if view.retry_of else play.YOU), *map(t, play.SIDES))
        name = t.name(view.retry_of, is_bot=True) if view.retry_of else t(coach.FIRST_TIME)
        labels = (name, t(play.YOU)) if view.retry_of else (name.capitalize(), t(coach.THIS_TIME))
        seats = SeatNames(t, view).clockwise
        rows = [
            (label, *(str(row[seat]) for seat in seats))
            for label, row in zip(labels, (original.scores, scores), strict=True)
        ]
        again = requests.Retry(original.game, original.deal, view.retry_trick, view.seat)
        return Page(
            title=t(coach.RETRY_DONE),
            blocks=[
                Text(t(said, n=abs(gain), name=name), "good" if gain > 0 else "strong"),
                Grid(header, rows),
                Text(t(coach.NOT_COUNTED), "faint"),
            ],
            options=[
                self.leave(),
                self.ui.action(commands.RETRY, partial(self.context.navigation.go, again)),
            ],
        )

    after_deal = after_game
