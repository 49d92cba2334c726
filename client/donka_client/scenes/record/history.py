"""The ways to the history, a player's record, the leaderboard and exports."""

import re
from collections.abc import Callable
from functools import partial

from donka_client.net.followed import Followed
from donka_client.profile.exports import SaveFiles
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.record.day_results import results_action
from donka_client.scenes.record.leaderboard import open_leaderboard
from donka_client.scenes.record.past_game import game_row, open_game
from donka_client.scenes.record.player_record import record_page
from donka_client.text import coach, commands, record
from donka_client.ui.dialogs import open_page, show_info
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.records import PastGame
from donka_protocol.tournaments import Placing


class Records:
    """Asks the server for each of these pages, and opens it."""

    def __init__(
        self,
        ui: Ui,
        navigation: Navigation,
        save_files: SaveFiles,
        tournament_option: Callable[[Placing], Action],
    ) -> None:
        self._ui, self._navigation, self._session = ui, navigation, navigation.session
        self._save_files, self._tournament_option = save_files, tournament_option

    def actions(self) -> list[Action]:
        ui, view = self._ui, self._session.view
        game = view.game if view and view.scores and self._navigation.kind.is_game else None
        return [
            ui.action(commands.HISTORY, self._history),
            ui.action(commands.RECORD, self._record, with_text=True),
            ui.action(commands.LEADERBOARD, partial(open_leaderboard, ui, self._session)),
            results_action(ui, self._navigation),
            *([self._export_action(game)] if game else []),
        ]

    async def _history(self, number: int = 1) -> None:
        ui, t = self._ui, self._ui.t
        answer = await self._session.look_up(requests.History(number), replies.History)

        def page(back: Action) -> Page:
            now = answer.now
            steps = (
                (commands.NEXT, record.OLDER, now.page + 1),
                (commands.PREVIOUS, record.NEWER, now.page - 1),
            )
            turns = [
                ui.action(command, partial(self._history, to), t(label))
                for command, label, to in steps
                if 1 <= to <= now.pages
            ]
            placings = map(self._tournament_option, now.tournaments if now.page == 1 else ())
            games = [game_row(t, game, partial(self._open_game, game)) for game in now.games]
            return Page(
                title=t(commands.HISTORY.label),
                corner=t(record.PAGE_OF, page=now.page, pages=now.pages) if turns else "",
                blocks=[] if games else [Text(t(record.NO_GAMES))],
                options=[*placings, *games, *turns, back],
            )

        open_page(ui, page, answer)

    def _open_game(self, game: PastGame) -> None:
        open_game(self._ui, self._navigation, game, self._export_action(game.game))

    async def _record(self, name: str | None = None) -> None:
        """The page follows the person, who may change their name while it is open."""
        first = await self._session.ask(requests.Record(name=name), replies.Record)
        stats, me = Followed(requests.Record(first.player), first), self._session.me.id
        show_info(self._ui, lambda: record_page(self._ui.t, stats.now, me), stats)

    def _export_action(self, game: str) -> Action:
        return self._ui.action(commands.EXPORT, partial(self._export, game))

    async def _export(self, game: str) -> None:
        export = await self._session.ask(requests.Export(game), replies.Export)
        stem = "donka-" + re.sub(r"[^A-Za-z0-9-]", "_", game)[:40]  # the id comes from the server
        names = {"json": f"{stem}.json", "deals": f"{stem}.pbn"}
        folder = self._save_files({names["json"]: export.json, names["deals"]: export.deals})
        self._ui.notify(self._ui.t(coach.EXPORTED, folder=folder, **names), "good")
